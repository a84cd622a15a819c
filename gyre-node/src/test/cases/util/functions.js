const util = require('node:util');

const samples = { map: new Map(), fake: Object.create(Map.prototype), proxy: new Proxy(new Date(), {}), error: new RangeError(), boxed: Object(1n), bytes: Buffer.alloc(1), shared: new SharedArrayBuffer(1), both: async function* () {}, iterator: new Set().keys(), text: 'text' };
for (const [name, value] of Object.entries(samples)) {
  console.log(name, Object.keys(util.types).filter((check) => util.types[check](value)).sort().join(' '));
}

console.log(util.getSystemErrorName(-2), util.getSystemErrorMessage(-13), util.getSystemErrorMap().get(-98));
console.log(util.diff('abc', 'acd'));

(function named() {
  const [{ functionName, scriptName, lineNumber }] = util.getCallSites(1);
  console.log(functionName, scriptName === __filename, lineNumber > 1);
})();

process.removeAllListeners('warning').on('warning', ({ name, code, message }) => console.log(name, code, message));
const old = util.deprecate((n) => n + 1, 'Use the new one.', 'OLD1');
console.log(old(1), old(2));

const divide = (a, b, done) => (b === 0 ? done(new RangeError('by zero')) : done(null, a / b));
util.promisify(divide)(6, 3).then(console.log);
util.promisify(divide)(6, 0).catch((error) => console.log(error.message));
util.callbackify(() => Promise.reject(null))((error) => console.log(error.code, error.reason));
