// An operating-system command up to its terminator, a control sequence, or a short escape.
const ESCAPE_SEQUENCE =
  /(?:\x1b\]|\x9d)[^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|(?:\x1b\[|\x9b)[0-?]*[@-~]|\x1b[()#]?[\dA-PR-TZcf-nq-uy=><~]/g;

function stripVTControlCharacters(str) {
  if (typeof str !== 'string') require('internal/validators').validateString(str, 'str');
  return str.includes('\x1b') || str.includes('\x9b') ? str.replace(ESCAPE_SEQUENCE, '') : str;
}

/** The columns that text takes on a terminal. */
function displayWidth(text) {
  const visible = stripVTControlCharacters(text);
  for (let i = 0; i < visible.length; i++) {
    const unit = visible.charCodeAt(i);
    if (unit < 0x20 || unit > 0x7e) return binding('util.TextWidth').columns(visible);
  }
  return visible.length;
}

/** Whether colours suit a stream. */
function wantsColors(stream) {
  const forced = process.env.FORCE_COLOR;
  if (forced !== undefined) return ['', '1', '2', '3', 'true'].includes(forced);
  return Boolean(stream?.isTTY) && (typeof stream.getColorDepth !== 'function' || stream.getColorDepth() > 2);
}

module.exports = { stripVTControlCharacters, displayWidth, wantsColors };
