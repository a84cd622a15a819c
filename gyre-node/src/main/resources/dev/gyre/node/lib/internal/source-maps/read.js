// Reads the source map that a module's last comment names.
const { isAbsolute } = require('path');
const { URL } = require('url');
const { readUrl } = require('internal/modules/esm-records');
const { toFileUrl, toPath } = require('internal/modules/file-urls');
const { kindOf } = require('internal/modules/files');
const { SourceMap, flatten } = require('internal/source-maps/source-map');

// The library would read wrong positions from these faults rather than refuse them.
function check({ sources, mappings }) {
  if (!Array.isArray(sources)) throw new Error('"sources" is not an array');
  if (typeof mappings !== 'string' || /[^A-Za-z\d+/,;]/.test(mappings)) throw new Error('"mappings" is not base64 VLQ');
}

/** Undefined for a map that was not shipped, or is on the network. Throws if it is damaged. */
function readSourceMap(link, moduleUrl, source) {
  const isInline = link.startsWith('data:');
  const url = isInline ? link : URL.parse(link, moduleUrl)?.href;
  if (!isInline && !(url?.startsWith('file:') && kindOf(toPath(url)) === 'file')) return undefined;
  const parsed = JSON.parse(readUrl(url));
  const payload = parsed.sections ? flatten(parsed) : parsed;
  check(payload);
  const toUrl = (name) =>
    isAbsolute(name) ? toFileUrl(name) : (URL.parse(name, isInline ? moduleUrl : url)?.href ?? name);
  const root = payload.sourceRoot ? payload.sourceRoot.replace(/\/?$/, '/') : '';
  payload.sources = payload.sources.map((name) => toUrl(root + name));
  if (root) payload.sourceRoot = '';
  return new SourceMap(payload, { lineLengths: source.split(/[\n\u2028\u2029]/).map((line) => line.length) });
}

module.exports = { readSourceMap };
