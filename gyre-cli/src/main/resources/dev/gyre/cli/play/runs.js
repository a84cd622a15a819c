// A program's traces and searches. In virtual time they never change, so the latest are remembered.
const { isExported } = require('./lessons.js');
const { Recording } = require('./recording.js');

const source = require(isExported ? './exported.js' : './server.js');
const MOST_KEPT = 16;
const kept = new Map();

/** Thrown in place of running a program, when no click has asked for that. */
class NotYetRun extends Error {}

const keyOf = (what, { code, module, profile }) => JSON.stringify([what, code, module, profile]);

async function remembered(key, mayRun, make, isFinal = () => true) {
  if (!kept.has(key) && !mayRun && !isExported) throw new NotYetRun();
  const value = kept.get(key) ?? (await make());
  kept.delete(key);
  if (isFinal(value)) kept.set(key, value);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  return value;
}

/** Gives the stepper's `page` and the `recording` in it. */
exports.traceOf = (place, mayRun) =>
  remembered(
    keyOf(['run', place.order], place),
    mayRun,
    async () => {
      const page = await source.page(place);
      return { page, recording: new Recording(new DOMParser().parseFromString(page, 'text/html')) };
    },
    ({ recording }) => !recording.finish.message,
  );

/** `depth` is `glance` or `explore`. Each outcome gets its `order`, `name` and `lines`. */
exports.findingsOf = (place, depth, mayRun) => {
  const isKnown = kept.has(keyOf('explore', place));
  const enough = isKnown ? 'explore' : kept.get(keyOf('glance', place))?.complete ? 'glance' : depth;
  return remembered(keyOf(enough, place), mayRun, async () => {
    const findings = await source.findings(place, depth);
    findings.outcomes.forEach((outcome, at) => {
      outcome.order = at === 0 ? '' : outcome.schedule;
      outcome.name = at === 0 ? 'The usual order' : `Order ${at + 1}`;
      outcome.lines = outcome.stdout.split('\n');
    });
    return findings;
  });
};

exports.stopRunning = source.stop;
exports.NotYetRun = NotYetRun;
