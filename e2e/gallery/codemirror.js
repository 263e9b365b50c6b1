import { EditorView, basicSetup } from 'codemirror';
import { one, show, state } from './page.js';

show('<div id=code></div>');
const view = new EditorView({
  parent: one('#code'),
  doc: Array.from({ length: 3000 }, (_, line) => `old(${line});`).join('\n'),
  extensions: [basicSetup, EditorView.theme({ '&': { height: '200px' } }), EditorView.contentAttributes.of({ 'aria-label': 'Code' })],
});
state.code = () => view.state.doc.toString();
