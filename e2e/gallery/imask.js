import IMask from 'imask';
import { one, show, state } from './page.js';

show('<label>Phone <input id=phone value=1112223333></label> <label>Date <input id=date></label>');
for (const [id, options] of Object.entries({ phone: { mask: '(000) 000-0000' }, date: { mask: '00/00/0000', lazy: false } })) {
  const mask = IMask(one('#' + id), options);
  state[id] = () => mask.unmaskedValue;
}
