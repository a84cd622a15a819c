// ajv: compiled validators with references, defaults, coercion, custom and async keywords, and JTD parsing.
const Ajv = require('ajv/dist/2020'),
  Jtd = require('ajv/dist/jtd');
const ajv = new Ajv({ allErrors: true, useDefaults: true, coerceTypes: true });
ajv.addFormat('sku', /^[A-Z]{3}-\d{3}$/);
ajv.addKeyword({ keyword: 'inStock', async: true, type: 'string', validate: async (s, sku) => sku !== 'OUT-000' });
ajv.addSchema({
  $id: 'line',
  type: 'object',
  required: ['sku'],
  unevaluatedProperties: false,
  properties: {
    sku: { type: 'string', format: 'sku' },
    qty: { type: 'integer', minimum: 1, default: 1 },
    parts: { type: 'array', items: { $ref: 'line' } },
  },
});
const validate = ajv.compile({
  type: 'object',
  required: ['customer', 'lines'],
  properties: {
    customer: { type: 'string', pattern: '^\\p{Lu}\\p{L}+$' },
    state: { enum: ['new', 'paid'] },
    lines: { type: 'array', minItems: 1, uniqueItems: true, items: { $ref: 'line' } },
  },
});
for (const order of [
  { customer: 'Émile', lines: [{ sku: 'ABC-123', qty: '4', parts: [{ sku: 'DEF-456' }] }] },
  { customer: 'bob', state: 'lost', lines: [{ sku: 'x', qty: 0, colour: 'red', parts: [{}] }] },
  { lines: [{ sku: 'ABC-123' }, { sku: 'ABC-123' }] },
]) {
  console.log(validate(order), JSON.stringify(order));
  for (const e of validate.errors ?? []) console.log(`  ${e.instancePath || '/'} ${e.message}`);
}
let valid = 0;
for (let i = 0; i < 20000; i++) valid += validate({ customer: 'Ann', lines: [{ sku: 'ABC-123', qty: i % 4 }] });
console.log('valid', valid);
try {
  ajv.compile({ type: 'strnig' });
} catch (e) {
  console.log(e.message);
}
const parse = new Jtd().compileParser({
  properties: { id: { type: 'uint8' }, tags: { elements: { type: 'string' } } },
});
console.log(parse('{"id":7,"tags":["a"]}'), parse('{"id":700,"tags":[]}'), parse.message, parse.position);
const check = ajv.compile({ $async: true, type: 'string', inStock: true });
Promise.allSettled([check('ABC-123'), check('OUT-000')]).then((rs) =>
  console.log(rs.map((r) => r.value ?? r.reason.errors[0].message)),
);
