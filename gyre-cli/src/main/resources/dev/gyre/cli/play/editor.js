// The program's text, in Ace.
const { byId, element } = require('./dom.js');
const { isExported } = require('./lessons.js');

const { ace } = window;
const { LineWidgets } = ace.require('ace/line_widgets');

const editor = ace.edit('code', {
  readOnly: isExported,
  // Escape leaves the editor, so that Tab does not trap the keyboard.
  enableKeyboardAccessibility: true,
  showPrintMargin: false,
  showFoldWidgets: false,
  displayIndentGuides: false,
});
editor.renderer.setScrollMargin(8, 8);
editor.textInput.getElement().ariaLabel = 'Program';
byId('module').disabled = isExported;

let onEdit;
let removeError = () => {};

function edited() {
  removeError();
  onEdit({ code: editor.getValue(), module: byId('module').checked });
}

/** A session for each program, so that Undo cannot bring another's text into this one. */
function openSession(code) {
  removeError();
  const session = ace.createEditSession(code);
  // Ace's own checker does not know today's syntax. The engine's errors are shown instead.
  session.setOptions({ useWorker: false, mode: 'ace/mode/javascript', tabSize: 2, wrap: true, newLineMode: 'unix' });
  session.on('change', edited);
  editor.setSession(session);
  session.widgetManager ??= new LineWidgets(session);
  session.widgetManager.attach(editor);
}

exports.onEdit = (listener) => {
  onEdit = listener;
  byId('module').onchange = edited;
  openSession('');
};

exports.showProgram = ({ code, module }) => {
  if (editor.getValue() !== code) openSession(code);
  byId('module').checked = module;
};

/** Marks a run's failure under its line, until the next edit. */
exports.showFailure = (failure) => {
  removeError();
  if (!failure?.line) return;
  const { session } = editor;
  const row = Math.min(failure.line, session.getLength()) - 1;
  const widget = { row, fixedWidth: true, el: element('div', 'error-in-place', failure.message) };
  const marker = session.addMarker(new ace.Range(row, 0, row, 1), 'failed-line', 'fullLine');
  session.widgetManager.addLineWidget(widget);
  editor.scrollToLine(row, true, false);
  removeError = () => {
    session.removeMarker(marker);
    session.widgetManager.removeLineWidget(widget);
    removeError = () => {};
  };
};
