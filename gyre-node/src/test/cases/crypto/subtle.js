const { subtle } = globalThis.crypto;

const bytes = (length) => Uint8Array.from({ length }, (_, index) => index);
const hex = (memory) => Buffer.from(memory).toString('hex');
const refusal = (promise) => promise.then(() => 'allowed', (error) => error.name);

async function secrets() {
  console.log(hex(await subtle.digest('sha-256', bytes(3))));
  const hmac = await subtle.importKey('raw', bytes(20), { name: 'HMAC', hash: 'SHA-1' }, true, ['sign', 'verify']);
  const mac = await subtle.sign('HMAC', hmac, bytes(3));
  console.log(hex(mac), await subtle.verify('HMAC', hmac, mac, bytes(3)), await subtle.verify('HMAC', hmac, mac, bytes(4)));
  console.log(hmac.algorithm.hash, hmac.algorithm.length, Object.entries(await subtle.exportKey('jwk', hmac)).sort());

  const password = await subtle.importKey('raw', bytes(8), 'PBKDF2', false, ['deriveKey']);
  const derivation = { name: 'PBKDF2', hash: 'SHA-256', salt: bytes(4), iterations: 5 };
  const derive = (name, usages) => subtle.deriveKey(derivation, password, { name, length: 128 }, false, usages);
  for (const algorithm of [
    { name: 'AES-GCM', iv: bytes(12), additionalData: bytes(2) },
    { name: 'AES-CBC', iv: bytes(16) },
    { name: 'AES-CTR', counter: bytes(16), length: 64 },
  ]) {
    const key = await derive(algorithm.name, ['encrypt', 'decrypt']);
    const sealed = await subtle.encrypt(algorithm, key, bytes(5));
    console.log(hex(sealed), hex(await subtle.decrypt(algorithm, key, sealed)));
  }
  const wrapping = await derive('AES-KW', ['wrapKey']);
  console.log(hex(await subtle.wrapKey('raw', await subtle.importKey('raw', bytes(16), 'AES-GCM', true, ['encrypt']), wrapping, 'AES-KW')));

  const gcm = { name: 'AES-GCM', iv: bytes(12) };
  const opener = await derive('AES-GCM', ['decrypt']);
  console.log(await refusal(subtle.decrypt(gcm, opener, bytes(20))), await refusal(subtle.encrypt(gcm, opener, bytes(1))));
  console.log(await refusal(subtle.exportKey('raw', opener)), await refusal(subtle.digest('MD5', bytes(1))));
}

async function pairs() {
  const rsa = { modulusLength: 1024, publicExponent: new Uint8Array([1, 0, 1]), hash: 'SHA-256' };
  for (const algorithm of [
    { name: 'RSA-PSS', ...rsa, saltLength: 8 },
    { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' },
    { name: 'Ed25519' },
  ]) {
    const { privateKey, publicKey } = await subtle.generateKey(algorithm, false, ['sign', 'verify']);
    const signature = await subtle.sign(algorithm, privateKey, bytes(9));
    for (const format of ['spki', 'jwk']) {
      const copy = await subtle.importKey(format, await subtle.exportKey(format, publicKey), algorithm, true, ['verify']);
      console.log(copy.algorithm.name, signature.byteLength, await subtle.verify(algorithm, copy, signature, bytes(9)));
    }
  }
  const ecdh = { name: 'ECDH', namedCurve: 'P-384' };
  const [one, other] = await Promise.all([0, 1].map(() => subtle.generateKey(ecdh, false, ['deriveBits'])));
  const sent = await subtle.importKey('raw', await subtle.exportKey('raw', one.publicKey), ecdh, true, []);
  const mine = await subtle.deriveBits({ ...ecdh, public: other.publicKey }, one.privateKey, 128);
  console.log(mine.byteLength, hex(mine) === hex(await subtle.deriveBits({ ...ecdh, public: sent }, other.privateKey, 128)));
}

secrets().then(pairs);
