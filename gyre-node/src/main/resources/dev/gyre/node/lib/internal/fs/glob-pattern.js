// Glob patterns: braces, `*`, `?`, `[...]`, `**` and the groups `?(a|b)`, `*()`, `+()`, `@()`, `!()`.
// A compiled pattern is a list of segments, each a literal name, a RegExp or ANY_DEPTH. An empty
// name comes first in an absolute pattern, and last in one that wants a directory.
const { invalidArgValue } = require('internal/errors');

const ANY_DEPTH = Symbol('**');
const MOST_EXPANSIONS = 100_000;
const REPEATS = { '?': '?', '*': '*', '+': '+', '@': '' };
const NAMED_CLASSES = {
  alnum: '\\p{L}\\p{Nl}\\p{Nd}',
  alpha: '\\p{L}\\p{Nl}',
  ascii: '\\0-\\x7f',
  blank: '\\p{Zs}\\t',
  cntrl: '\\p{Cc}',
  digit: '\\p{Nd}',
  graph: '\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}',
  lower: '\\p{Ll}',
  print: '\\P{C}',
  punct: '\\p{P}',
  space: '\\p{Z}\\s',
  upper: '\\p{Lu}',
  word: '\\p{L}\\p{Nl}\\p{Nd}\\p{Pc}',
  xdigit: 'A-Fa-f0-9',
};

/** Splits the group that opens at `start`. Undefined if it never closes. */
function splitGroup(text, start, [open, separator, close]) {
  const parts = [];
  for (let i = start + 1, from = i, depth = 0; i < text.length; i++) {
    if (text[i] === open) {
      depth++;
    } else if (depth > 0) {
      if (text[i] === close) depth--;
    } else if (text[i] === separator || text[i] === close) {
      parts.push(text.slice(from, i));
      from = i + 1;
      if (text[i] === close) return { parts, rest: text.slice(from) };
    }
  }
}

/** The members of a range such as `1..9..2`, `01..12` or `a..f`. Nothing for any other text. */
function* sequence(text) {
  const match = /^(?:(-?\d+)\.\.(-?\d+)|([a-z])\.\.([a-z]))(?:\.\.-?(\d+))?$/i.exec(text);
  if (match === null) return;
  const bounds = match.slice(1, 5).filter(Boolean);
  const [first, last] = bounds.map((bound) => (match[3] ? bound.charCodeAt(0) : Number(bound)));
  const step = (Number(match[5]) || 1) * (last < first ? -1 : 1);
  const width = bounds.some((bound) => /^0\d/.test(bound)) ? Math.max(...bounds.map((bound) => bound.length)) : 0;
  for (let value = first; (last - value) * step >= 0; value += step) {
    yield match[3] ? String.fromCharCode(value) : String(value).padStart(width, '0');
  }
}

function* expandBraces(text, from = 0) {
  for (let open = text.indexOf('{', from); open >= 0; open = text.indexOf('{', open + 1)) {
    const group = splitGroup(text, open, '{,}');
    if (group === undefined) continue;
    let expanded = false;
    for (const choice of group.parts.length > 1 ? group.parts : sequence(group.parts[0])) {
      expanded = true;
      yield* expandBraces(text.slice(0, open) + choice + group.rest, open);
    }
    if (expanded) return;
  }
  yield text;
}

const literally = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;

function classSource(negated, members) {
  const source = members.replace(/\[:(\w+):\]|(.)-(.)|./gsu, (text, name, low, high) => {
    if (name) return Object.hasOwn(NAMED_CLASSES, name) ? NAMED_CLASSES[name] : '';
    if (low === undefined) return literally(text);
    return low.codePointAt(0) <= high.codePointAt(0) ? `${literally(low)}-${literally(high)}` : '';
  });
  return `[${negated ? '^' : ''}${source}]`;
}

/** The RegExp source for `text`. A negated group needs to know what will `follow` it. */
function segmentSource(text, follow = '') {
  let source = '';
  while (text !== '') {
    const group = /^[?*+@!]\(/.test(text) ? splitGroup(text, 1, '(|)') : undefined;
    if (group) {
      const rest = segmentSource(group.rest, follow);
      const choices = `(?:${group.parts.map((part) => segmentSource(part, rest + follow)).join('|')})`;
      return source + (text[0] === '!' ? `(?!${choices}${rest}${follow}$).*` : choices + REPEATS[text[0]]) + rest;
    }
    const [token, negated, members] = /^(?:\[([!^]?)((?:\[:\w+:\]|.)(?:\[:\w+:\]|[^\]])*)\]|\*+(?!\()|.)/su.exec(text);
    if (members !== undefined) source += classSource(negated, members);
    else if (token[0] === '*') source += '.*';
    else source += token === '?' ? '.' : literally(token);
    text = text.slice(token.length);
  }
  return source;
}

function compileSegment(text) {
  if (text === '**') return ANY_DEPTH;
  if (!/[*?[]|[+@!]\(/.test(text)) return text;
  // A hidden name matches only a pattern that spells out its dot.
  const allowsHidden = /^(?:\.|\[\.\]|[?*+@]\((?:[^)]*\|)?\.)/.test(text);
  return new RegExp(`^(?!${allowsHidden ? '\\.\\.?$' : '\\.'})${segmentSource(text)}$`, 'su');
}

/** Splits at slashes, dropping `.` and each `name/..`. A leading `.` stays. */
function split(text) {
  const parts = text.split('/');
  const kept = [];
  parts.forEach((part, index) => {
    const previous = kept.at(-1);
    const isLast = index === parts.length - 1;
    if (part === '..' && ![undefined, '', '.', '..', '**'].includes(previous)) {
      kept.pop();
      if (kept.length === 0) kept.push('.');
    } else if (index > 0 && (part === '' || part === '.')) {
      if (isLast) kept.push('');
    } else if (part !== '**' || previous !== '**') {
      kept.push(part);
    }
  });
  return kept;
}

/** One compiled pattern for each way to expand the braces. */
function compile(pattern) {
  const texts = new Set();
  let count = 0;
  for (const text of expandBraces(pattern.replaceAll('\\', '/'))) {
    if (++count > MOST_EXPANSIONS)
      throw invalidArgValue('pattern', pattern, `expands to more than ${MOST_EXPANSIONS} patterns`);
    texts.add(text);
  }
  return Array.from(texts, (text) => split(text).map(compileSegment));
}

const matchesName = (segment, name) =>
  typeof segment === 'string' ? segment === name : name !== '' && segment.test(name);

/** Whether a compiled pattern matches a whole path, which may end in a slash. */
function matches(segments, path) {
  const names = split(path);
  // The numbers of names that the segments so far can have used up.
  let reached = new Set([0]);
  segments.forEach((segment, index) => {
    const next = new Set();
    for (let at of reached) {
      if (segment !== ANY_DEPTH) {
        if (at < names.length && matchesName(segment, names[at])) next.add(at + 1);
        continue;
      }
      if (index < segments.length - 1) next.add(at);
      while (at < names.length && !names[at].startsWith('.')) next.add(++at);
    }
    reached = next;
  });
  return reached.has(names.length) || (names.at(-1) === '' && reached.has(names.length - 1));
}

const matchesGlob = (path, pattern) => compile(pattern).some((segments) => matches(segments, path));

module.exports = { ANY_DEPTH, compile, matches, matchesName, matchesGlob };
