// What fetch() gives for `data:` and `blob:` URLs.
const { Buffer } = require('buffer');
const { Body } = require('internal/fetch/body');
const { parseMimeType } = require('internal/fetch/body-methods');
const { toHeaderList } = require('internal/fetch/headers');

const BASE64_SUFFIX = /; *base64$/i;

function found(content, headers) {
  return { status: 200, statusText: 'OK', headers: toHeaderList(headers), body: new Body({ parts: [content] }) };
}

function fetchData(url) {
  const [, header, payload] = /^data:([^,#]*),([^#]*)/.exec(url.href) ?? [];
  if (header === undefined) throw new Error('failed to fetch the data URL');
  const declared = header.trim();
  let binary = payload.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  if (BASE64_SUFFIX.test(declared)) {
    try {
      binary = require('buffer').atob(binary);
    } catch (cause) {
      throw new Error('failed to fetch the data URL', { cause });
    }
  }
  const type = parseMimeType(declared.replace(BASE64_SUFFIX, '').replace(/^;/, 'text/plain;'));
  return found(Buffer.from(binary, 'latin1'), { 'content-type': type ?? 'text/plain;charset=US-ASCII' });
}

function fetchBlob({ url, method }) {
  const blob = require('buffer').resolveObjectURL(url.href);
  if (!blob || method !== 'GET') throw new Error('invalid method');
  return found(blob, { 'content-length': blob.size, 'content-type': blob.type });
}

function fetchLocally(request) {
  if (request.url.protocol === 'data:') return fetchData(request.url);
  if (request.url.protocol === 'blob:') return fetchBlob(request);
  throw new Error('unknown scheme');
}

module.exports = { fetchLocally };
