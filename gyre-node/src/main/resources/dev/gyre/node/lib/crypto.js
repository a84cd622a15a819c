// Every part loads on first use: most programs want only a hash or some random bytes.
const { lazyProperties } = require('internal/lazy');

const PARTS = {
  hash: ['Hash', 'Hmac', 'createHash', 'createHmac', 'getHashes', 'hash', 'timingSafeEqual'],
  random: ['getRandomValues', 'randomBytes', 'randomFill', 'randomFillSync', 'randomInt', 'randomUUID'],
  primes: ['checkPrime', 'checkPrimeSync', 'generatePrime', 'generatePrimeSync'],
  cipher: ['Cipheriv', 'Decipheriv', 'createCipheriv', 'createDecipheriv', 'getCipherInfo', 'getCiphers'],
  derive: ['hkdf', 'hkdfSync', 'pbkdf2', 'pbkdf2Sync', 'scrypt', 'scryptSync'],
  'key-object': ['KeyObject', 'createSecretKey'],
  'key-import': ['createPrivateKey', 'createPublicKey'],
  'key-generation': ['generateKey', 'generateKeyPair', 'generateKeyPairSync', 'generateKeySync'],
  signature: ['Sign', 'Verify', 'createSign', 'createVerify', 'sign', 'verify'],
  'rsa-cipher': ['privateDecrypt', 'privateEncrypt', 'publicDecrypt', 'publicEncrypt'],
  agreement: ['ECDH', 'createECDH', 'diffieHellman', 'getCurves'],
  certificate: ['X509Certificate'],
  constants: ['constants'],
};

const UNSUPPORTED = [
  'Certificate',
  'DiffieHellman',
  'DiffieHellmanGroup',
  'argon2',
  'argon2Sync',
  'createDiffieHellman',
  'createDiffieHellmanGroup',
  'decapsulate',
  'encapsulate',
  'getDiffieHellman',
  'secureHeapUsed',
  'setEngine',
  'setFips',
];

const members = {
  webcrypto: () => require('internal/crypto/webcrypto').crypto,
  subtle: () => require('internal/crypto/webcrypto').crypto.subtle,
};
for (const [file, names] of Object.entries(PARTS)) {
  for (const name of names) members[name] = () => require(`internal/crypto/${file}`)[name];
}
lazyProperties(exports, members, { enumerable: true });

const randomBytes = () => exports.randomBytes;
lazyProperties(exports, { pseudoRandomBytes: randomBytes, prng: randomBytes, rng: randomBytes }, { enumerable: false });

for (const name of UNSUPPORTED) {
  exports[name] = function () {
    throw require('internal/errors').notSupported(`crypto.${name}`);
  };
}

exports.getFips = () => 0;
Object.defineProperty(exports, 'fips', { get: exports.getFips, set: exports.setFips });
