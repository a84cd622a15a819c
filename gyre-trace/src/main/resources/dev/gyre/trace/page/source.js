// The source panel.
const { byId, element } = require('./dom.js');
const { baseName } = require('./words.js');

const LONGEST_COLOURED = 100_000;
const TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[^]*?\*\/)/,
    /(?<string>'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\[^]|[^`\\])*`)/,
    /(?<keyword>(?<![.\w$])(?:async|await|break|case|catch|class|const|continue|do|else|export|finally|for|from|function|if|import|let|new|of|return|switch|throw|try|var|while|yield)\b)/,
    /(?<number>\b\d[\w.]*)/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'g',
);

function listLines(text) {
  const list = element('ol', '', element('li'));
  const append = (piece, kind) =>
    piece.split('\n').forEach((part, index) => {
      if (index > 0) list.append(element('li'));
      if (part) list.lastChild.append(kind ? element('span', kind, part) : part);
    });
  let done = 0;
  for (const match of text.length <= LONGEST_COLOURED ? text.matchAll(TOKEN) : []) {
    append(text.slice(done, match.index));
    append(
      match[0],
      Object.keys(match.groups).find((kind) => match.groups[kind]),
    );
    done = match.index + match[0].length;
  }
  append(text.slice(done));
  return list;
}

class SourcePanel {
  #texts = new Map();
  #lists = new Map();
  #file;
  #marked = [];
  #failure;

  constructor({ events, finish }) {
    this.#failure = finish.failure;
    for (const { event, file, text } of events) {
      if (event === 'source') this.#texts.set(file, text.replace(/\r\n?/g, '\n').trimEnd());
    }
    this.#open(this.#texts.keys().next().value ?? '');
  }

  /** Marks the line of `current`, and more faintly those of its callers. */
  show(current, callers, hue) {
    for (const line of this.#marked) line.className = '';
    this.#marked = [];
    if (!current) return;
    if (current.file !== this.#file) this.#open(current.file);
    for (const caller of callers) this.#mark(caller, `caller ${hue}`);
    const line = this.#mark(current, `current ${hue}`);
    if (line) reveal(line);
  }

  #open(file) {
    this.#file = file;
    if (this.#texts.has(file) && !this.#lists.has(file)) {
      const list = listLines(this.#texts.get(file));
      // An error at the end of the input is past the last line that is shown.
      const failed = this.#failure?.file === file && (list.children[this.#failure.line - 1] ?? list.lastChild);
      if (failed) failed.dataset.error = this.#failure.message;
      this.#lists.set(file, list);
    }
    byId('file').textContent = baseName(file);
    byId('file').title = file;
    byId('source').replaceChildren(
      this.#lists.get(file) ?? element('p', 'more', 'The trace does not hold this source.'),
    );
  }

  #mark(frame, className) {
    const line = frame.file === this.#file && this.#lists.get(frame.file)?.children[frame.line - 1];
    if (line) {
      line.className = className;
      this.#marked.push(line);
    }
    return line;
  }
}

/** Scrolls only the panel, and only if it must: a listing that jumps about is hard to follow. */
function reveal(line) {
  const panel = byId('source');
  const offset = line.offsetTop - panel.scrollTop;
  if (offset < 0 || offset > panel.clientHeight - 2 * line.offsetHeight) {
    panel.scrollTop = line.offsetTop - panel.clientHeight / 2;
  }
}

exports.SourcePanel = SourcePanel;
