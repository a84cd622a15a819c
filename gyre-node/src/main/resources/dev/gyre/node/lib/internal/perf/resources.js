// The timings of fetched resources, which HTTP clients such as undici report.

const { INTERNAL, PerformanceEntry, find, keep } = require('internal/perf/entries');
const { announce } = require('internal/perf/timeline');

// What the Resource Timing standard counts for a response's header, whose real size it hides.
const HEADER_BYTES = 300;
let bufferSize = 250;

class PerformanceResourceTiming extends PerformanceEntry {}

/** `timing` is the Fetch standard's "fetch timing info". */
function markResourceTiming(
  timing,
  url,
  initiatorType,
  _global,
  cacheMode,
  _bodyInfo,
  responseStatus,
  deliveryType = '',
) {
  const connection = timing.finalConnectionTimingInfo;
  const details = {
    initiatorType,
    nextHopProtocol: connection?.ALPNNegotiatedProtocol,
    workerStart: timing.finalServiceWorkerStartTime,
    redirectStart: timing.redirectStartTime,
    redirectEnd: timing.redirectEndTime,
    fetchStart: timing.postRedirectStartTime,
    domainLookupStart: connection?.domainLookupStartTime,
    domainLookupEnd: connection?.domainLookupEndTime,
    connectStart: connection?.connectionStartTime,
    connectEnd: connection?.connectionEndTime,
    secureConnectionStart: connection?.secureConnectionStartTime,
    requestStart: timing.finalNetworkRequestStartTime,
    responseStart: timing.finalNetworkResponseStartTime,
    responseEnd: timing.endTime,
    transferSize: cacheMode === 'local' ? 0 : HEADER_BYTES + (cacheMode === 'validated' ? 0 : timing.encodedBodySize),
    encodedBodySize: timing.encodedBodySize,
    decodedBodySize: timing.decodedBodySize,
    deliveryType,
    responseStatus,
  };
  const { startTime, endTime } = timing;
  const fields = { name: url, entryType: 'resource', startTime, duration: endTime - startTime, ...details };
  const entry = Object.assign(new PerformanceResourceTiming(INTERNAL, fields), details);
  if (find(undefined, 'resource').length < bufferSize) keep(entry);
  else announce(entry);
  return entry;
}

function setBufferSize(size) {
  bufferSize = size >>> 0;
}

module.exports = { PerformanceResourceTiming, markResourceTiming, setBufferSize };
