import '@shoelace-style/shoelace/dist/themes/light.css';
import '@shoelace-style/shoelace';
import { one, show, state } from './page.js';

show(`
  <sl-input id=name label=Name value=old></sl-input>
  <sl-select id=size label=Size><sl-option value=s>Small</sl-option><sl-option value=l>Large</sl-option></sl-select>
  <sl-checkbox id=terms>Terms</sl-checkbox>
  <sl-switch id=alerts>Alerts</sl-switch>
  <sl-radio-group id=plan label=Plan><sl-radio value=free>Free</sl-radio><sl-radio value=paid>Paid</sl-radio></sl-radio-group>`);
for (const id of ['name', 'size', 'plan']) state[id] = () => one('#' + id).value;
for (const id of ['terms', 'alerts']) state[id] = () => String(one('#' + id).checked);
