const { lazyExports, lazyProperties } = require('internal/lazy');
const isBrowser = !binding('Profile').hasNodeApi;

const from = (id, names, enumerable = false) => lazyExports(globalThis, id, names, enumerable);
const ENUMERABLE = true;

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
from('internal/navigator', 'Navigator');
lazyProperties(globalThis, { crypto: () => require('internal/crypto/webcrypto').crypto });
from('internal/crypto/webcrypto', 'Crypto');
from('internal/crypto/crypto-key', 'CryptoKey');
from('internal/crypto/subtle', 'SubtleCrypto');

from('buffer', 'Blob File');
from('url', 'URL URLSearchParams');
from('perf_hooks', 'PerformanceResourceTiming');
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

if (Symbol.dispose === undefined) {
  // This engine has yet to gain explicit resource management.
  Object.defineProperty(Symbol, 'dispose', { value: Symbol('Symbol.dispose') });
  Object.defineProperty(Symbol, 'asyncDispose', { value: Symbol('Symbol.asyncDispose') });
  from('internal/disposable-stack', 'DisposableStack AsyncDisposableStack SuppressedError');
}
