const assert = require('node:assert');
const { createSecretKey } = require('node:crypto');

function ring(length) {
  const first = {};
  let last = first;
  for (let i = 1; i < length; i++) last = last.next = {};
  last.next = first;
  return first;
}
const holed = (value) => Object.assign(new Array(2), { 1: value });
const key = Symbol('key');
const weak = new WeakMap();

const pairs = {
  zeros: [[0], [-0]],
  nans: [[NaN], [NaN]],
  coerced: [{ a: 1 }, { a: '1' }],
  nullish: [{ a: null }, { a: undefined }],
  missing: [{ a: undefined }, {}],
  renamed: [{ a: undefined }, { b: undefined }],
  classes: [new (class A {})(), {}],
  bare: [Object.create(null), {}],
  arrayLike: [[1], { 0: 1 }],
  holes: [holed(1), [undefined, 1]],
  bothHoles: [holed(1), holed(1)],
  subsequence: [[1, 2, 3, { a: 1, b: 2 }], [2, { a: 1 }]],
  extraProperty: [Object.assign([1], { a: 1 }), [1]],
  symbols: [{ [key]: 1 }, { [key]: 2 }],
  dates: [new Date(1), new Date(2)],
  invalidDates: [new Date(NaN), new Date(NaN)],
  patterns: [/a/g, /a/i],
  boxes: [Object(1), Object(2)],
  errors: [new Error('a'), new Error('b')],
  sameErrors: [new Error('a', { cause: [1] }), new Error('a', { cause: [1] })],
  causes: [new Error('a', { cause: 1 }), new Error('a')],
  sets: [new Set([{ a: 1 }, { a: 2 }, 3]), new Set([3, { a: 2 }, { a: 1 }])],
  repeatedMembers: [new Set([{ a: 1 }, { a: 2 }]), new Set([{ a: 1 }, { a: 1 }])],
  looseSets: [new Set([1]), new Set(['1'])],
  keys: [createSecretKey(Buffer.of(1)), createSecretKey(Buffer.of(2))],
  sameKeys: [createSecretKey(Buffer.of(1)), createSecretKey(Buffer.of(1))],
  maps: [new Map([[{}, 1], [{}, 2]]), new Map([[{}, 2], [{}, 1]])],
  smallerMap: [new Map([[1, { a: 1, b: 2 }], [2, 2]]), new Map([[1, { a: 1 }]])],
  bytes: [Buffer.from([1]), Uint8Array.of(1)],
  floats: [Float32Array.of(0), Float32Array.of(-0)],
  buffers: [Uint8Array.of(1).buffer, Uint8Array.of(2).buffer],
  weak: [new WeakMap(), new WeakMap()],
  sameWeak: [[weak], [weak]],
  promises: [Promise.resolve(1), Promise.resolve(1)],
  urls: [new URL('http://a/'), new URL('http://b/')],
  proxies: [new Proxy([1, { a: 1 }], {}), [1, { a: 1 }]],
  rings: [ring(2), ring(2)],
  unequalRings: [ring(1), ring(2)],
};

function holds(method, [actual, expected]) {
  try {
    assert[method](actual, expected);
    return 'yes';
  } catch (error) {
    return error.code === 'ERR_ASSERTION' ? 'no' : error;
  }
}
for (const [name, pair] of Object.entries(pairs)) {
  console.log(name, ...['deepEqual', 'deepStrictEqual', 'partialDeepStrictEqual'].map((method) => holds(method, pair)));
}

const importKey = (byte) => crypto.subtle.importKey('raw', Buffer.of(byte), { name: 'HMAC', hash: 'SHA-256' }, true, ['sign']);
Promise.all([1, 1, 2].map(importKey)).then(([first, same, other]) => {
  console.log('cryptoKeys', holds('deepStrictEqual', [first, same]), holds('deepStrictEqual', [first, other]));
});
