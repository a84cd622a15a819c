const { inspect } = require('node:util');

class Point {
  x = 1;
  get y() {
    return 2;
  }
}
class Tagged {
  get [Symbol.toStringTag]() {
    return 'Label';
  }
}
class List extends Array {}
class HttpError extends Error {}
const withoutStack = (error, text = `${error.name}: ${error.message}`) => Object.assign(error, { stack: text });
const bare = (value) => Object.setPrototypeOf(value, null);
const cycle = { name: 'a', children: [] };
cycle.children.push({ parent: cycle }, cycle.children);
const sparse = [1];
sparse[5] = 2;
sparse.length = 2 ** 32 - 1;
const rejected = Promise.reject(3);
rejected.catch(() => {});
const advanced = new Set([1, 2, 3]).values();
advanced.next();
const revoked = Proxy.revocable({}, {});
revoked.revoke();
const frames = (...names) => names.map((name) => `\n    at ${name} (/app/node_modules/pkg/x.js:1:1)`).join('');

const values = [
  [-0, 1e21, 123456789.12345, -1234567n, NaN, Symbol('a b'), undefined, null],
  ["it's", `"'`, '"\'`', 'tab\t\x1b\x7f\\ \ud800 😀', 'a long line of text that goes on\n'.repeat(4)],
  { 'a-b': 1, _ok: 2, $dollar: 3, 1: 4, [Symbol('s')]: 5, ['__proto__']: 6, '': 7 },
  { a: { b: { c: { d: 1 } } }, e: [[[[1]]], [[[]]]], f: { g: { h: new Map([[1, 2]]), i: new Point(), j: bare({ a: 1 }) } } },
  { get a() { return 1; }, set b(_) {}, get c() { return { d: 1 }; }, set c(_) {} },
  [new Point(), new Tagged(), Point.prototype, bare({}), Object.create(Object.create(null)), Object.create({ inherited: 1 })],
  [Point, List, class {}, Object.assign(class Static {}, { a: 1 })],
  [Math.max, () => {}, async function* both() {}, Point.bind(null)].map((fn) => inspect(fn)),
  [List.of(1, 2), bare([1]), Object.assign([1], { extra: true }), sparse, new Array(3)],
  Array.from({ length: 120 }, (_, i) => i * i),
  Array.from({ length: 30 }, (_, i) => '字'.repeat(i % 5) + i),
  Array.from({ length: 8 }, (_, id) => ({ id, tags: ['x'] })),
  [new Map([[{ key: 1 }, new Set(['v'])]]), new Map(), bare(new Set([1])), new (class Registry extends Map {})([[1, 2]])],
  [new Map([[1, 2]]).entries(), new Map([[1, 2]]).keys(), advanced, [].values(), (function* () {})()],
  [Promise.resolve({ a: 1 }), rejected, new Promise(() => {})],
  [new Date(0), new Date(NaN), /a\/b/giu, Object.assign(/x/, { a: 1 }), new (class Day extends Date {})(0)],
  [Object(1), Object('ab'), Object(false), Object(1n), Object(Symbol('s')), Object.assign(Object('a'), { b: 1 })],
  [new Uint8Array(3), Float64Array.of(-0, 1.5), BigInt64Array.of(1n), new ArrayBuffer(2), new DataView(new ArrayBuffer(1))],
  [Buffer.from('hi'), (function () { return arguments; })(1), Math[Symbol.toStringTag], JSON].slice(0, 3),
  [new Proxy({ a: 1 }, { get: () => 'trap' }), new Proxy([1], {})].map((proxy) => inspect(proxy)),
  cycle,
  [withoutStack(new HttpError('gone')), Object.assign(withoutStack(new TypeError('bad')), { code: 'E_BAD' })],
  withoutStack(new AggregateError([withoutStack(new Error('one'))], 'many', { cause: 'why' })),
  { nested: withoutStack(new Error('top', { cause: withoutStack(new Error('low'), `Error: low${frames(...'zbcde')}`) }), `Error: top${frames(...'abcde')}`) },
  { custom: { [inspect.custom]: (depth, options) => `depth ${depth}\n${options.stylize('styled', 'special')}` }, other: { [inspect.custom]: () => ({ a: 1 }) } },
];

const optionSets = [{}, { colors: true, depth: 1 }, { compact: false, sorted: true, maxArrayLength: 2, maxStringLength: 5 }, { compact: true, breakLength: 50, maxArrayLength: 9 }, { getters: true, depth: null, compact: 1, maxArrayLength: 7 }];
for (const options of optionSets) for (const value of values) console.log(inspect(value, options));

console.log(inspect([new Point(), Uint8Array.of(1), Object.defineProperty({}, 'hidden', { value: 1 })], { showHidden: true }));
console.log(inspect(new Proxy({ a: 1 }, {}), { showProxy: true }), revoked.proxy);
console.log(inspect([1234567.12345, -1234567n, 1e21, 123], { numericSeparator: true }));
