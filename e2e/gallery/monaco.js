import * as monaco from 'monaco-editor';
import { one, show, state } from './page.js';

show('<div id=modern style="height:200px"></div><div id=classic style="height:200px"></div><div id=locked style="height:60px"></div>');
self.MonacoEnvironment = { getWorker: () => new Worker('monaco-worker.js') };
const old = Array.from({ length: 300 }, (_, line) => `old(${line});`).join('\n');

// It takes keys through an EditContext, or else through a hidden textarea.
for (const [id, options] of Object.entries({ modern: {}, classic: { editContext: false }, locked: { readOnly: true } })) {
  const editor = monaco.editor.create(one('#' + id), { value: old, language: 'java', ariaLabel: id, minimap: { enabled: false }, ...options });
  state[id] = () => editor.getValue();
}
