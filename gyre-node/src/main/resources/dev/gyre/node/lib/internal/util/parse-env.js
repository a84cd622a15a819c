const { validateString } = require('internal/validators');

// A name, then a value that is either quoted, over as many lines as it likes, or runs up to a comment.
const ASSIGNMENT = /^[ \t]*(?:export +)?([^#=\s][^=\n]*?)[ \t]*=[ \t]*(?:(["'`])([^]*?)\2.*|([^#\n]*).*)/gm;

function parseEnv(content) {
  validateString(content, 'content');
  const entries = new Map();
  for (const [, name, quote, quoted, bare] of content
    .replaceAll('\r', '')
    .replace(/^\ufeff/, '')
    .matchAll(ASSIGNMENT)) {
    entries.set(name, quote === '"' ? quoted.replaceAll('\\n', '\n') : (quoted ?? bare.trim()));
  }
  return Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
}

module.exports = { parseEnv };
