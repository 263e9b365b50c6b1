import { Autocomplete, Button, Checkbox, FormControlLabel, MenuItem, Switch, TextField } from '@mui/material';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { state } from './page.js';

function useKept(name, first) {
  const [value, set] = useState(first);
  state[name] = () => String(value);
  return [value, set];
}

const items = names => names.map(name => <MenuItem key={name} value={name.toLowerCase()}>{name}</MenuItem>);

function Form() {
  const [name, setName] = useKept('name', 'old');
  const [size, setSize] = useKept('size', 'small');
  const [toppings, setToppings] = useKept('toppings', ['ham']);
  const [city, setCity] = useKept('city', null);
  const [terms, setTerms] = useKept('terms', false);
  const [alerts, setAlerts] = useKept('alerts', true);
  const [file, setFile] = useKept('file', '');
  // As with a search on a server, nothing is offered before something is typed.
  const search = (cities, { inputValue }) => cities.filter(each => inputValue && each.startsWith(inputValue));
  return (
    <>
      <TextField label="Name" value={name} onChange={event => setName(event.target.value)} />
      <TextField select label="Size" value={size} onChange={event => setSize(event.target.value)}>{items(['Small', 'Extra large', 'Large'])}</TextField>
      <TextField select label="Toppings" slotProps={{ select: { multiple: true } }} value={toppings} onChange={event => setToppings(event.target.value)}>
        {items(['Ham', 'Olives', 'Onions'])}
      </TextField>
      <Autocomplete options={['Lima', 'Oslo', 'Osaka']} filterOptions={search} value={city} onChange={(event, value) => setCity(value)}
        renderInput={params => <TextField {...params} label="City" />} />
      <FormControlLabel label="Terms" control={<Checkbox checked={terms} onChange={event => setTerms(event.target.checked)} />} />
      <FormControlLabel label="Alerts" control={<Switch checked={alerts} onChange={event => setAlerts(event.target.checked)} />} />
      <Button component="label">Attach<input type="file" hidden onChange={event => setFile(event.target.files[0].name)} /></Button>
      <p>{file}</p>
    </>
  );
}

createRoot(document.body).render(<Form />);
