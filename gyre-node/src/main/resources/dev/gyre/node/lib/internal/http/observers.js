// Tells debug logs, diagnostics channels and performance observers what HTTP does.
const { channel } = require('diagnostics_channel');
const timeline = require('internal/perf/timeline');

const channels = {
  requestCreated: channel('http.client.request.created'),
  requestStarted: channel('http.client.request.start'),
  requestFailed: channel('http.client.request.error'),
  responseReceived: channel('http.client.response.finish'),
  requestReceived: channel('http.server.request.start'),
  responseCreated: channel('http.server.response.created'),
  responseFinished: channel('http.server.response.finish'),
};

const debug = process.env.NODE_DEBUG ? require('util').debuglog('http') : () => {};
if (debug.enabled) {
  process.emitWarning(
    "Setting the NODE_DEBUG environment variable to 'http' can expose sensitive data (such as passwords, tokens " +
      'and authentication headers) in the resulting log.',
  );
}

/** When a request began, or undefined if no PerformanceObserver would hear of it. */
const startTiming = () => (timeline.isObserved('http') ? timeline.now() : undefined);

/** Both messages are given as plain objects. */
function recordTiming(name, startTime, req, { statusCode, statusMessage }, headers) {
  timeline.record(name, 'http', startTime, { req, res: { statusCode, statusMessage, headers } });
}

module.exports = { channels, debug, recordTiming, startTiming };
