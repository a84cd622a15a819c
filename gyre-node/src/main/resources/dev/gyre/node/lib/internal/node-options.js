const QUOTED = /"((?:\\.|[^"])*)"/g;

const unquote = (word) => word.replace(QUOTED, (_, inside) => inside.replace(/\\(.)/g, '$1'));

/** The words of NODE_OPTIONS, in which double quotes keep spaces. */
const split = (text) => (text.match(/(?:"(?:\\.|[^"])*"|\S)+/g) ?? []).map(unquote);

/** Why `text` cannot be the value of NODE_OPTIONS, or undefined if it can. */
function objectionTo(text) {
  if (text.replace(QUOTED, '').includes('"')) return 'invalid value for NODE_OPTIONS (unterminated string)';
  return binding('Process').objectionTo(split(text));
}

module.exports = { objectionTo, split };
