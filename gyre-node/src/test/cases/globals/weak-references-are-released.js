// What only a WeakRef holds is collected, and its finalizer runs, without --expose-gc.
const MOST_TARGETS = 5000;
let finalized = 0;
const registry = new FinalizationRegistry(() => finalized++);
const references = [];
(function step() {
  const target = { data: new Array(1 << 17).fill(references.length) };
  references.push(new WeakRef(target));
  registry.register(target, 0);
  if (finalized === 0 && references.length < MOST_TARGETS) return setImmediate(step);
  const released = references.some((reference) => reference.deref() === undefined);
  console.log('some released:', released);
  console.log('some finalized:', finalized > 0);
})();
