// Puts stack frames, and the place of a fatal error, in terms of the original sources.
const { toPath } = require('internal/modules/file-urls');
const { findSourceMap, getSourceMapsSupport } = require('internal/source-maps/registry');

const { toString: headerOf } = Error.prototype;
/** For each error, the origin of the first frame of its stack that is the program's. */
const firstOrigins = new WeakMap();

/** Lines and columns count from 1. */
function originOf(file, line, column) {
  const map = findSourceMap(file);
  const { originalSource: url, originalLine, originalColumn, name } = map?.findEntry(line - 1, column - 1) ?? {};
  if (url === undefined) return undefined;
  return {
    map,
    url,
    file: url.startsWith('file:///') ? toPath(url) : url,
    line: originalLine + 1,
    column: originalColumn + 1,
    name,
  };
}

const originOfSite = (site) => originOf(site.getFileName(), site.getLineNumber(), site.getColumnNumber());

/** A minified function's name is mapped where it is declared, or else where it is called. */
function originalName(site, caller) {
  const file = site.getFileName();
  const declared = originOf(file, site.getEnclosingLineNumber?.(), site.getEnclosingColumnNumber?.())?.name;
  return declared ?? (caller?.getFileName() === file ? originOfSite(caller)?.name : undefined);
}

function formatFrame(site, caller) {
  const origin = originOfSite(site);
  if (origin === undefined) return `${site}`;
  const manner = site.isAsync() ? 'async ' : site.isConstructor() ? 'new ' : '';
  const type = site.getTypeName();
  const owner = type && type !== 'global' ? `${type}.` : '';
  const name = originalName(site, caller) || site.getFunctionName() || site.getMethodName() || '<anonymous>';
  return `${manner}${owner}${name} (${origin.file}:${origin.line}:${origin.column})`;
}

function formatStack(error, sites) {
  const header = Reflect.apply(headerOf, error, []);
  // A program may have kept this function.
  if (!getSourceMapsSupport().enabled) return [header, ...sites].join('\n    at ');
  const first = sites.find((site) => /^(?!node:)./.test(site.getFileName() ?? ''));
  firstOrigins.set(error, first && originOfSite(first));
  return [header, ...sites.map((site, i) => formatFrame(site, sites[i + 1]))].join('\n    at ');
}

function textOf({ map, url, file }) {
  const { sources, sourcesContent } = map.payload;
  const { kindOf, readSource } = require('internal/modules/files');
  return sourcesContent?.[sources.indexOf(url)] ?? (kindOf(file) === 'file' ? readSource(file) : undefined);
}

/** A location is a file, a line, a column and the text of that line. */
function originalLocation(error, location) {
  // The engine may have read the location from the stack, where it is mapped already.
  const stack = Object(error) === error ? Object.getOwnPropertyDescriptor(error, 'stack') && error.stack : undefined;
  const isInStack = !location || (typeof stack === 'string' && stack.includes(location.slice(0, 3).join(':')));
  const origin = (isInStack && firstOrigins.get(error)) || (location && originOf(...location.slice(0, 3)));
  const text = origin && textOf(origin)?.split(/\r?\n/)[origin.line - 1];
  return text === undefined ? location : [origin.file, origin.line, origin.column, text];
}

module.exports = { formatStack, originOfSite, originalLocation };
