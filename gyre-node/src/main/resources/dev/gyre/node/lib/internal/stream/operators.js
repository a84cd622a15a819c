// The methods of a Readable that return another.
const { outOfRange } = require('internal/errors');
const { aborted } = require('internal/stream/errors');
const { checkOptions, filtered, mapped } = require('internal/stream/mapping');
const { Readable } = require('internal/stream/readable');

function countOf(given) {
  const count = Number(given) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', count);
  return count;
}

function checkAborted(options) {
  if (options?.signal?.aborted) throw aborted();
}

async function* flattened(results) {
  for await (const result of results) yield* result;
}

async function* after(source, count, options) {
  checkAborted(options);
  for await (const chunk of source) {
    checkAborted(options);
    if (count-- <= 0) yield chunk;
  }
}

async function* first(source, count, options) {
  checkAborted(options);
  for await (const chunk of source) {
    checkAborted(options);
    if (count-- > 0) yield chunk;
    if (count <= 0) return;
  }
}

const counted = (select) => (source, count, options) => {
  checkOptions(options);
  return Readable.from(select(source, countOf(count), options));
};

module.exports = {
  drop: counted(after),
  take: counted(first),
  map: (source, fn, options) => Readable.from(mapped(source, fn, options)),
  filter: (source, fn, options) => Readable.from(filtered(source, fn, options)),
  flatMap: (source, fn, options) => Readable.from(flattened(mapped(source, fn, options))),
};
