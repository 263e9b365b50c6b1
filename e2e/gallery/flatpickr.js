import 'flatpickr/dist/flatpickr.css';
import flatpickr from 'flatpickr';
import { show, state } from './page.js';

show('<label>Arrival <input id=arrival></label> <label>Departure <input id=departure></label>');

// By default its field is read-only, and a day is picked in the calendar.
for (const [id, allowInput] of Object.entries({ arrival: false, departure: true })) {
  const picker = flatpickr('#' + id, { allowInput, defaultDate: '2031-03-04' });
  state[id] = () => picker.formatDate(picker.selectedDates[0], 'Y-m-d');
}
