const crypto = require('crypto');
const attempt = require('./fixtures/attempt');

console.log(crypto.randomBytes(16).length, crypto.randomBytes(16).equals(crypto.randomBytes(16)));
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(globalThis.crypto.randomUUID()));
console.log([...new Set(Array.from({ length: 200 }, () => crypto.randomInt(-1, 2)))].sort());

const words = crypto.randomFillSync(new BigUint64Array(4), 1, 2);
console.log([...words].map((word) => word !== 0n));
attempt('negative', () => crypto.randomBytes(-1));
attempt('past the end', () => crypto.randomFillSync(Buffer.alloc(4), 2, 3));
attempt('empty range', () => crypto.randomInt(3, 3));
attempt('floats', () => crypto.getRandomValues(new Float32Array(1)));
console.log(crypto.checkPrimeSync(2n ** 61n - 1n), crypto.checkPrimeSync(561n));
console.log(crypto.generatePrimeSync(40, { bigint: true }).toString(2).length);

crypto.randomBytes(8, (error, bytes) => console.log('from the pool', error, bytes.length));
process.nextTick(() => console.log('tick'));
