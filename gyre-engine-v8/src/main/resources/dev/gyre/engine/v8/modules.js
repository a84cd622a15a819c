/* global native */
// ES module records, as the port describes them.

const STATUSES = ['Unlinked', 'Unlinked', 'Linked', 'Evaluating', 'Evaluated', 'Evaluated'];
const ERRORED = 5;
const REJECTED = 2;
const FIRST_HANDLER = 1;
const PLAIN_CLAUSE = /(?:^|[\s;}])(?:import|export)\s*([\w$]+\s*,?)?\s*(?:\{([\w$\s,]*)\})?\s*from\s*$/;
const LONGEST_CLAUSE = 2000;

const stored = native.storedCode();

const keyOf = (specifier, attributes) => [specifier, ...Object.entries(attributes).sort().flat()].join('\0');

function compileIn(context, url, text, lineOffset, columnOffset, cache, mark) {
  const [record, isFromCache, code] = native.compileModule(context, url, text, lineOffset, columnOffset, cache, mark);
  const dependencies = new Map();
  const resolve = (specifier, attributes) => dependencies.get(keyOf(specifier, attributes));
  return Object.assign(record, { url, text, mark, code, isFromCache, dependencies, resolve });
}

const codeCache = ({ code }) => native.moduleCodeCache(code);

function compile(url, text) {
  const [key, cache] = stored.find(url, text, ['<module>']);
  const record = compileIn(null, url, text, 0, 0, cache);
  if (!record.isFromCache) stored.missed(key, () => codeCache(record), text.length);
  native.sources.set(url, text);
  return record;
}

/** V8 does not tell the names. They are read from a statement that leaves no doubt, and are otherwise all. */
function namesTaken(text, specifier, offset) {
  if (!specifier.startsWith('node:') && /[./@]/.test(specifier[0])) return ['*'];
  const after = offset + specifier.length + 2;
  if (text.includes(`'${specifier}'`, after) || text.includes(`"${specifier}"`, after)) return ['*'];
  const clause = PLAIN_CLAUSE.exec(text.slice(Math.max(0, offset - LONGEST_CLAUSE), offset));
  return clause === null ? ['*'] : ['default', ...(clause[2] ?? '').split(/[\s,]+/)];
}

function requests(record) {
  record.requests ??= native.requests(record);
  return record.requests.map(([specifier, attributes, offset]) => [
    specifier,
    attributes,
    namesTaken(record.text, specifier, offset),
  ]);
}

function connect(record, index, dependency) {
  record.requests ??= native.requests(record);
  const [specifier, attributes] = record.requests[index];
  record.dependencies.set(keyOf(specifier, attributes), dependency);
}

/** A failure is thrown, and so must not also count as a rejection. */
function evaluateNow(record) {
  const outcome = native.evaluate(record, null);
  if (native.promiseState(outcome) !== REJECTED) return;
  if (!native.markHandled(outcome)) native.rejectionListener?.(FIRST_HANDLER, outcome);
  throw native.promiseResult(outcome);
}

return {
  compile,
  synthesize: (url, names, evaluate) => Object.assign(native.synthesize(url, names), { url, evaluate }),
  setExport: native.setExport,
  requests,
  connect,
  link: native.link,
  // Not wrapped, since --inspect-brk pauses in the next function of any script.
  evaluate: native.evaluate,
  evaluateNow,
  hasTopLevelAwait: native.hasTopLevelAwait,
  namespace: native.namespace,
  status: (record) => STATUSES[native.moduleStatus(record)],
  compileIn,
  codeCache,
  isFromCache: (record) => record.isFromCache,
  isGraphAsync: native.isGraphAsync,
  failure: (record) => (native.moduleStatus(record) === ERRORED ? { error: native.moduleError(record) } : undefined),
};
