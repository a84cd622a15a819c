const { addAbortListener } = require('events');

const controller = new AbortController();
const { signal } = controller;
const combined = AbortSignal.any([new AbortController().signal, signal]);
const nested = AbortSignal.any([combined]);

combined.onabort = () => console.log('combined', combined.reason === signal.reason);
nested.onabort = () => console.log('nested');
signal.onabort = () => console.log('replaced');
signal.addEventListener('abort', (event) => {
  console.log('listener', event.isTrusted, nested.aborted);
  event.stopImmediatePropagation();
});
signal.addEventListener('abort', () => console.log('stopped'));
addAbortListener(signal, () => console.log('cannot be stopped'));
signal.onabort = () => console.log('handler keeps its place');

console.log(controller);
controller.abort();
controller.abort('again');
const { reason } = signal;
console.log(reason.name, reason.code, reason.message, reason instanceof DOMException, reason instanceof Error);
console.log(AbortSignal.any([AbortSignal.abort(0)]).reason);

const alive = setInterval(() => {}, 1000);
AbortSignal.timeout(1).onabort = ({ target }) => {
  console.log(String(target.reason), target.reason.code === DOMException.TIMEOUT_ERR);
  clearInterval(alive);
};
