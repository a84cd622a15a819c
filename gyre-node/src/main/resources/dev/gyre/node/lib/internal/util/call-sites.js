const scriptIds = new Map();

/** V8's call sites of the callers of `boundary`, whatever the program has done to `Error`. */
function callersOf(boundary, count) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_, sites) => sites;
  Error.stackTraceLimit = count;
  try {
    const holder = {};
    Error.captureStackTrace(holder, boundary);
    return holder.stack;
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function getCallSites(frameCount = 10, options) {
  const { validateBoolean, validateInteger, validateObject } = require('internal/validators');
  if (options === undefined && typeof frameCount === 'object') [frameCount, options] = [10, frameCount];
  if (options !== undefined) validateObject(options, 'options');
  if (options?.sourceMap !== undefined) validateBoolean(options.sourceMap, 'options.sourceMap');
  validateInteger(frameCount, 'frameCount', 1, 200);
  const isMapped = options?.sourceMap ?? process.sourceMapsEnabled;
  return callersOf(getCallSites, frameCount).map((site) => {
    const origin = isMapped ? require('internal/source-maps/stacks').originOfSite(site) : undefined;
    const scriptName = origin?.url ?? site.getFileName() ?? '';
    if (!scriptIds.has(scriptName)) scriptIds.set(scriptName, `${scriptIds.size + 1}`);
    return {
      __proto__: null,
      functionName: site.getFunctionName() ?? '',
      scriptId: scriptIds.get(scriptName),
      scriptName,
      lineNumber: origin?.line ?? site.getLineNumber(),
      columnNumber: origin?.column ?? site.getColumnNumber(),
      column: origin?.column ?? site.getColumnNumber(),
    };
  });
}

module.exports = { callersOf, getCallSites };
