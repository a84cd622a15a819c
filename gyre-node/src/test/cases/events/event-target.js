process.on('uncaughtException', (error) => console.log('uncaught', error.message));

const target = new EventTarget();
const controller = new AbortController();
const removedMeanwhile = () => console.log('must not run');
target.addEventListener('x', (event) => {
  console.log(event.type, event.detail, event.eventPhase, event.currentTarget === target, event.isTrusted);
  target.removeEventListener('x', removedMeanwhile);
  throw new Error('from a listener');
});
target.addEventListener('x', removedMeanwhile);
target.addEventListener('x', (event) => event.preventDefault(), { passive: true });
target.addEventListener('x', { handleEvent: (event) => console.log('prevented', event.defaultPrevented) });
target.addEventListener('x', (event) => event.preventDefault(), { once: true });
target.addEventListener('x', () => console.log('until aborted'), { signal: controller.signal });

const event = new CustomEvent('x', { detail: { n: 1 }, cancelable: true });
console.log(target.dispatchEvent(event), event.currentTarget, event.target === target);
controller.abort();
console.log(target.dispatchEvent(new CustomEvent('x', { cancelable: true })));

for (const misuse of [() => target.dispatchEvent({}), () => target.addEventListener('x', 1), () => new Event()]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
