// Module URLs as plain strings: the URL parser is too large to load for every ES module program.
const { codedError } = require('internal/errors');

const toFileUrl = (path) =>
  `file://${path.toWellFormed().replace(/[^\w!$&'()*+,\-./:;=@]+/g, (text) => encodeURIComponent(text).replaceAll('~', '%7E'))}`;

function decodePath(text, importer) {
  if (!text.includes('%')) return text;
  if (/%2f|%5c/i.test(text)) {
    const reason = `must not include encoded "/" or "\\" characters${importer ? ` imported from ${importer}` : ''}`;
    throw codedError(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', `Invalid module "${text}" ${reason}`);
  }
  return decodeURIComponent(text);
}

/** Separates the query and fragment, which make a module distinct but name no file. */
function splitSuffix(url) {
  const end = url.search(/[?#]/);
  return end < 0 ? [url, ''] : [url.slice(0, end), url.slice(end)];
}

function toPath(url, importer) {
  if (!url.startsWith('file:///')) return require('url').fileURLToPath(url);
  return decodePath(splitSuffix(url)[0].slice('file://'.length), importer);
}

module.exports = { decodePath, splitSuffix, toFileUrl, toPath };
