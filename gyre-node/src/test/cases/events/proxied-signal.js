const controller = new AbortController();
const signal = new Proxy(controller.signal, {});
const follower = AbortSignal.any([signal]);
signal.addEventListener('abort', () => console.log('heard'));
console.log(signal.aborted);
controller.abort('why');
console.log(signal.aborted, signal.reason, follower.reason);
