import { Checkbox, Dialog, RadioGroup, Select, Switch } from 'radix-ui';
import { createRoot } from 'react-dom/client';
import { state } from './page.js';

const keep = name => value => (state[name] = () => String(value));
const box = { width: 24, height: 24 };

const Choice = ({ name, options }) => (
  <Select.Root onValueChange={keep(name)}>
    <Select.Trigger aria-label={name}><Select.Value placeholder="Choose" /></Select.Trigger>
    <Select.Portal>
      <Select.Content style={{ background: 'white' }}>
        <Select.Viewport>
          {options.map(option => <Select.Item key={option} value={option.toLowerCase()}><Select.ItemText>{option}</Select.ItemText></Select.Item>)}
        </Select.Viewport>
      </Select.Content>
    </Select.Portal>
  </Select.Root>
);

createRoot(document.body.appendChild(document.createElement('main'))).render(
  <form>
    <Choice name="Fruit" options={['Apple', 'Pear', 'Plum']} />
    <Checkbox.Root aria-label="Terms" style={box} onCheckedChange={keep('Terms')} />
    <Switch.Root aria-label="Alerts" style={box} onCheckedChange={keep('Alerts')} />
    <RadioGroup.Root onValueChange={keep('Plan')}>
      {['Free', 'Paid'].map(plan => <RadioGroup.Item key={plan} value={plan} aria-label={plan} style={box} />)}
    </RadioGroup.Root>
    <Dialog.Root>
      <Dialog.Trigger>More</Dialog.Trigger>
      <Dialog.Content><Dialog.Title>Delivery</Dialog.Title><Choice name="Day" options={['Monday', 'Friday']} /></Dialog.Content>
    </Dialog.Root>
  </form>,
);
