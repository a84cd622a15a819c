const { lazyProperties } = require('internal/lazy');
const isBrowser = binding('Process').profile === 'browser';

function from(id, names, options = { enumerable: false }) {
  const loaders = {};
  for (const name of names.split(' ')) loaders[name] = () => require(id)[name];
  lazyProperties(globalThis, loaders, options);
}
const ENUMERABLE = { enumerable: true };

Object.defineProperty(globalThis, Symbol.toStringTag, { value: 'global', configurable: true });
lazyProperties(globalThis, { console: () => require('console') }, { enumerable: false });

if (isBrowser) {
  globalThis.window = globalThis.self = globalThis;
  const names = 'setTimeout setInterval clearTimeout clearInterval requestAnimationFrame cancelAnimationFrame';
  from('internal/timers/browser', names, ENUMERABLE);
} else {
  globalThis.global = globalThis;
  lazyProperties(globalThis, { process: () => process }, { enumerable: false });
  from('timers', 'clearImmediate setImmediate clearInterval clearTimeout setInterval setTimeout', ENUMERABLE);
  from('buffer', 'Buffer');
}

globalThis.queueMicrotask = require('internal/scheduling').queueMicrotask;
from('internal/serialization', 'structuredClone', ENUMERABLE);
from('buffer', 'atob btoa', ENUMERABLE);
from('perf_hooks', 'performance', ENUMERABLE);
from('internal/fetch', 'fetch', ENUMERABLE);
from('internal/navigator', 'navigator', ENUMERABLE);
lazyProperties(globalThis, { crypto: () => require('internal/crypto/webcrypto').crypto });
from('internal/crypto/webcrypto', 'Crypto');
from('internal/crypto/crypto-key', 'CryptoKey');
from('internal/crypto/subtle', 'SubtleCrypto');

from('buffer', 'Blob File');
from('url', 'URL URLSearchParams');
from('internal/abort', 'AbortController AbortSignal');
from('internal/dom-exception', 'DOMException');
from('internal/event-target', 'Event EventTarget CustomEvent');
from('internal/fetch', 'Headers Request Response FormData');
from('internal/messaging', 'MessageChannel MessagePort MessageEvent BroadcastChannel');
from('internal/websocket/client', 'WebSocket');
from('internal/websocket/events', 'CloseEvent');
from('internal/text-codecs', 'TextEncoder TextDecoder');
from(
  'perf_hooks',
  'Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver PerformanceObserverEntryList',
);
from(
  'stream/web',
  'ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest ' +
    'ReadableByteStreamController ReadableStreamDefaultController TransformStream TransformStreamDefaultController ' +
    'WritableStream WritableStreamDefaultWriter WritableStreamDefaultController ByteLengthQueuingStrategy ' +
    'CountQueuingStrategy TextEncoderStream TextDecoderStream CompressionStream DecompressionStream',
);

for (const name of ['dispose', 'asyncDispose']) {
  if (!(name in Symbol)) Object.defineProperty(Symbol, name, { value: Symbol(`Symbol.${name}`) });
}
if (require('internal/flags').has('--expose-gc')) globalThis.gc = () => binding('Process').collectGarbage();
