// Node's and the web's classes that can be cloned, and those that cannot. A class whose module has not been loaded has
// no instances, so asking never loads one.
const instanceOf =
  (...names) =>
  (object, module) =>
    names.some((name) => object instanceof module[name]);

const DER = { public: { format: 'der', type: 'spki' }, private: { format: 'der', type: 'pkcs8' } };

const packKey = (key) => [key.type, new Uint8Array(key.export(DER[key.type]))];

function unpackKey([type, key]) {
  const crypto = require('crypto');
  if (type === 'secret') return crypto.createSecretKey(key);
  return (type === 'public' ? crypto.createPublicKey : crypto.createPrivateKey)({ key, ...DER[type] });
}

const partsOf = (blob, module) => module.partsOf(blob).map((part) => new Uint8Array(part));

/** A kind with no `pack` is refused. */
const KINDS = [
  {
    id: 'internal/dom-exception',
    test: (object, module) => module.isDOMException(object),
    pack: ({ message, name, stack }) => [message, name, stack],
    unpack: ([message, name, stack], { DOMException }) =>
      Object.defineProperty(new DOMException(message, name), 'stack', {
        value: stack,
        writable: true,
        configurable: true,
      }),
  },
  {
    id: 'internal/blob',
    test: instanceOf('File'),
    pack: (file, module) => [partsOf(file, module), file.name, { type: file.type, lastModified: file.lastModified }],
    unpack: (data, { File }) => new File(...data),
  },
  {
    id: 'internal/blob',
    test: (object, module) => module.isBlob(object),
    pack: (blob, module) => [partsOf(blob, module), { type: blob.type }],
    unpack: (data, { Blob }) => new Blob(...data),
  },
  { id: 'internal/crypto/key-object', test: instanceOf('KeyObject'), pack: packKey, unpack: unpackKey },
  {
    id: 'internal/crypto/crypto-key',
    test: instanceOf('CryptoKey'),
    pack(key, { slotsOf }) {
      const { algorithm, extractable, usages } = slotsOf(key);
      return [packKey(require('crypto').KeyObject.from(key)), algorithm, extractable, usages];
    },
    unpack: ([key, ...rest], { newCryptoKey }) => newCryptoKey(unpackKey(key), ...rest),
  },
  {
    id: 'internal/net/block-list',
    test: instanceOf('BlockList'),
    pack: (list) => list.toJSON(),
    unpack(rules, { BlockList }) {
      const list = new BlockList();
      list.fromJSON(rules.reverse());
      return list;
    },
  },
  {
    id: 'internal/net/socket-address',
    test: instanceOf('SocketAddress'),
    pack: (address) => address.toJSON(),
    unpack: (fields, { SocketAddress }) => new SocketAddress(fields),
  },
  { id: 'internal/url/url', test: (object, module) => object instanceof module.URL },
  { id: 'internal/fs/file-handle', test: instanceOf('FileHandle') },
];

const kindIndexOf = (object) => KINDS.findIndex(({ id, test }) => require.isLoaded(id) && test(object, require(id)));

module.exports = { KINDS, kindIndexOf };
