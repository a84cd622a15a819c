// multipart/form-data, in both directions.
const { Buffer } = require('buffer');

const ESCAPES = { '\n': '%0A', '\r': '%0D', '"': '%22' };

const withCrlf = (text) => text.replace(/\r\n|\r|\n/g, '\r\n');
const escapeName = (name) => name.replace(/[\n\r"]/g, (character) => ESCAPES[character]);
const unescapeName = (name) => name.replace(/%(0A|0D|22)/g, decodeURIComponent);

/** Gives the body as a list of Buffers and Blobs, and its content type. */
function encodeForm(form) {
  // Whoever could guess it could add fields through the value of one.
  const boundary = `----formdata-${require('crypto').randomBytes(12).toString('hex')}`;
  const parts = [];
  for (const [name, value] of form) {
    const start = `--${boundary}\r\nContent-Disposition: form-data; name="${escapeName(withCrlf(name))}"`;
    if (typeof value === 'string') {
      parts.push(`${start}\r\n\r\n${withCrlf(value)}\r\n`);
    } else {
      const filename = value.name ? `; filename="${escapeName(value.name)}"` : '';
      parts.push(
        `${start}${filename}\r\nContent-Type: ${value.type || 'application/octet-stream'}\r\n\r\n`,
        value,
        '\r\n',
      );
    }
  }
  parts.push(`--${boundary}--\r\n`);
  return {
    parts: parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : part)),
    type: `multipart/form-data; boundary=${boundary}`,
  };
}

function malformed(reason) {
  return new TypeError('Failed to parse body as FormData.', { cause: new TypeError(reason) });
}

function parametersOf(disposition) {
  const parameters = new Map();
  for (const [, key, quoted, bare] of disposition.matchAll(/;\s*([\w*-]+)=(?:"([^"]*)"|([^;\s]*))/g)) {
    parameters.set(key.toLowerCase(), quoted ?? bare);
  }
  return parameters;
}

function appendPart(form, part) {
  const headEnd = part.indexOf('\r\n\r\n');
  if (headEnd < 0) throw malformed('expected CRLF');
  const lines = part.toString('utf8', 0, headEnd).matchAll(/^([^:\r\n]+):[ \t]*([^\r\n]*)/gm);
  const headers = new Map(Array.from(lines, ([, name, value]) => [name.trim().toLowerCase(), value.trim()]));
  const parameters = parametersOf(headers.get('content-disposition') ?? '');
  if (!parameters.has('name')) throw malformed('header name is null');
  const name = unescapeName(parameters.get('name'));
  const raw = part.subarray(headEnd + 4);
  const content = headers.get('content-transfer-encoding') === 'base64' ? Buffer.from(raw.toString(), 'base64') : raw;
  const extended = /^utf-8''(.*)/i.exec(parameters.get('filename*') ?? '');
  if (!extended && !parameters.has('filename')) return form.append(name, content.toString());
  const filename = extended ? require('querystring').unescape(extended[1]) : unescapeName(parameters.get('filename'));
  form.append(
    name,
    new (require('buffer').File)([content], filename, { type: headers.get('content-type') ?? 'text/plain' }),
  );
}

function decodeForm(bytes, boundary, form) {
  if (!boundary) throw malformed('missing boundary in content-type header');
  const opening = bytes.indexOf(`--${boundary}`);
  if (opening < 0) throw malformed('no boundary found in multipart body');
  const delimiter = `\r\n--${boundary}`;
  let position = opening + delimiter.length - 2;
  while (bytes.toString('latin1', position, position + 2) !== '--') {
    const end = bytes.indexOf(delimiter, position);
    if (end < 0) throw malformed('expected boundary after body');
    appendPart(form, bytes.subarray(position, end));
    position = end + delimiter.length;
  }
}

module.exports = { decodeForm, encodeForm };
