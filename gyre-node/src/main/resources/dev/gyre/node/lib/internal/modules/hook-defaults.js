// The end of every chain of hooks for import: what the loader would have done by itself.
const { Buffer } = require('buffer');
const { checkAttributes, detectFormat, formatOfUrl, readUrl, unknownFormat } = require('internal/modules/esm-records');
const { resolve: resolveUrl } = require('internal/modules/esm-resolve');
const { toFileUrl, toPath } = require('internal/modules/file-urls');
const { asJavaScript } = require('internal/modules/formats');
const { withConditions } = require('internal/modules/package-maps');

function resolve(specifier, { parentURL = toFileUrl(`${process.cwd()}/`), conditions }) {
  const url = withConditions('import', conditions, () => resolveUrl(specifier, `${parentURL}`));
  const format = formatOfUrl(url);
  return { url, format: format === 'typescript' ? null : (format ?? null) };
}

function formatBySyntax(url, text, declared) {
  if (declared === undefined) return detectFormat(text, url);
  return `${detectFormat(asJavaScript(text, url, declared).source, url)}-typescript`;
}

function load(url, context) {
  let format = context.format ?? formatOfUrl(url);
  if (format === null) throw unknownFormat(url);
  const bytes = format === 'builtin' ? null : readBytes(url);
  if (format === undefined || format === 'typescript') format = formatBySyntax(url, asText(bytes), format);
  checkAttributes({ url, format }, context.importAttributes ?? {});
  return { format, source: bytes, responseURL: url };
}

function readBytes(url) {
  return url.startsWith('file:') ? require('fs').readFileSync(toPath(url)) : Buffer.from(readUrl(url));
}

const asText = (source) => (typeof source === 'string' ? source : new (require('util').TextDecoder)().decode(source));

module.exports = { asText, load, resolve };
