import { Editor } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';
import { one, show, state } from './page.js';

show('<div id=story></div>');
const editor = new Editor({
  element: one('#story'),
  extensions: [StarterKit],
  content: '<p>An <b>old</b> story</p><ul><li>with a list</li></ul>',
  editorProps: { attributes: { role: 'textbox', 'aria-label': 'Story' } },
});
state.story = () => editor.getText({ blockSeparator: '\n' }).trim();
