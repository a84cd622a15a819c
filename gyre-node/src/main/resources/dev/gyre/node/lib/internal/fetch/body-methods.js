// The ways to read a body, which Request and Response share.
const { Buffer } = require('buffer');

const toText = (bytes) => bytes.toString().replace(/^\ufeff/, '');

/** Null unless `text` is a MIME type. */
function parseMimeType(text) {
  try {
    return new (require('util').MIMEType)(text);
  } catch {
    return null;
  }
}

function toFormData(bytes, headers) {
  const type = parseMimeType(headers.get('content-type') ?? '');
  const form = new (require('internal/fetch/form-data').FormData)();
  if (type?.essence === 'multipart/form-data') {
    require('internal/fetch/multipart').decodeForm(bytes, type.params.get('boundary'), form);
  } else if (type?.essence === 'application/x-www-form-urlencoded') {
    for (const [name, value] of new (require('url').URLSearchParams)(`&${bytes}`)) form.append(name, value);
  } else {
    throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
  }
  return form;
}

function toBlob(bytes, headers) {
  const type = parseMimeType(headers.get('content-type') ?? '');
  return new (require('buffer').Blob)([bytes], { type: type?.toString() ?? '' });
}

/** `stateOf(instance)` has the instance's `body`, which may be null, and its `headers`. */
function addBodyMethods(Class, stateOf) {
  async function consume(instance, convert) {
    const { body, headers } = stateOf(instance);
    if (body?.isUnusable) throw new TypeError('Body is unusable: Body has already been read');
    return convert(body === null ? Buffer.allocUnsafeSlow(0) : await body.read(), headers);
  }
  const members = {
    get body() {
      return stateOf(this).body?.stream ?? null;
    },
    get bodyUsed() {
      return stateOf(this).body?.isUsed ?? false;
    },
    arrayBuffer() {
      return consume(this, (bytes) => bytes.buffer);
    },
    blob() {
      return consume(this, toBlob);
    },
    bytes() {
      return consume(this, (bytes) => new Uint8Array(bytes.buffer));
    },
    formData() {
      return consume(this, toFormData);
    },
    json() {
      return consume(this, (bytes) => JSON.parse(toText(bytes)));
    },
    text() {
      return consume(this, toText);
    },
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
}

module.exports = { addBodyMethods, parseMimeType };
