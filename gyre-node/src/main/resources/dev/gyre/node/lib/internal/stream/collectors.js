// The methods of a Readable that read it and promise one value.
const { codedError } = require('internal/errors');
const { aborted } = require('internal/stream/errors');
const { watch } = require('internal/stream/finished');
const { SKIP, checkOptions, filtered, mapped } = require('internal/stream/mapping');
const { validateFunction } = require('internal/validators');

async function find(source, fn, options) {
  for await (const chunk of filtered(source, fn, options)) return chunk;
  return undefined;
}

async function some(source, fn, options) {
  validateFunction(fn, 'fn');
  for await (const found of mapped(
    source,
    async (chunk, context) => ((await fn(chunk, context)) ? true : SKIP),
    options,
  ))
    return found;
  return false;
}

async function every(source, fn, options) {
  validateFunction(fn, 'fn');
  return !(await some(source, async (chunk, context) => !(await fn(chunk, context)), options));
}

async function forEach(source, fn, options) {
  validateFunction(fn, 'fn');
  async function visit(chunk, context) {
    await fn(chunk, context);
    return SKIP;
  }
  await mapped(source, visit, options).next();
}

async function toArray(source, options) {
  checkOptions(options);
  const chunks = [];
  for await (const chunk of source) {
    if (options?.signal?.aborted) throw aborted(options.signal);
    chunks.push(chunk);
  }
  return chunks;
}

async function reduce(source, reducer, ...rest) {
  let [total, options] = rest;
  let hasTotal = rest.length > 0;
  validateFunction(reducer, 'reducer');
  checkOptions(options);
  const signal = options?.signal;
  if (signal?.aborted) {
    const error = aborted(signal);
    await new Promise((resolve) => watch(source.destroy(error), {}, resolve));
    throw error;
  }

  // The reducer's signal also fires when the reduction is over.
  const controller = new (require('internal/abort').AbortController)();
  const listener = signal && require('events').addAbortListener(signal, () => controller.abort());
  try {
    for await (const chunk of source) {
      if (signal?.aborted) throw aborted();
      total = hasTotal ? await reducer(total, chunk, { signal: controller.signal }) : chunk;
      hasTotal = true;
    }
  } finally {
    listener?.[Symbol.dispose]();
    controller.abort();
  }
  if (!hasTotal) throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
  return total;
}

module.exports = { every, find, forEach, reduce, some, toArray };
