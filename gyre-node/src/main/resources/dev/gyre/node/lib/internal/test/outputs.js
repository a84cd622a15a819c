// Sends a run's events to the reporters and destinations that the flags name.
const { invalidArgValue } = require('internal/errors');
const flags = require('internal/flags');
const stdio = require('internal/stdio');

const BUILT_IN = ['spec', 'tap', 'dot', 'junit', 'lcov'];

function writerTo(destination) {
  const standard = ['stdout', 'stderr'].indexOf(destination);
  if (standard >= 0) return (text) => stdio.write(standard + 1, text);
  const { openSync, writeFileSync } = require('fs');
  const descriptor = openSync(destination, 'w');
  return (text) => writeFileSync(descriptor, text);
}

/** Needs no turn of the loop, so that it adds nothing to the orders that a test can take. */
function formatted(format, write) {
  let unwritten = '';
  const flush = () => {
    const text = unwritten;
    unwritten = '';
    if (text !== '') write(text);
  };
  process.on('exit', flush);
  return {
    emit(type, data) {
      const text = format.event(type, data);
      // As in Node, what tests print in one go comes before their results.
      if (unwritten === '' && text !== '') process.nextTick(flush);
      unwritten += text;
    },
    end() {
      unwritten += format.end();
      flush();
    },
  };
}

/** A module whose default export is a stream, a class of streams or a generator function. */
function custom(specifier, write) {
  const { Readable, compose } = require('stream');
  const events = new Readable({ objectMode: true, read() {} });
  const report = async () => {
    const { default: exported } = await require('internal/modules/esm').importDynamically(specifier, undefined, {});
    const isClass = exported?.prototype && Object.hasOwn(exported.prototype, 'constructor');
    if (!exported) throw invalidArgValue('--test-reporter', specifier, 'has no default export');
    for await (const text of compose(events, isClass ? new exported() : exported)) write(text);
  };
  const done = report().catch((error) => {
    stdio.write(2, `The reporter ${specifier} failed: ${require('util').inspect(error)}\n`);
    process.exit(7);
  });
  return {
    emit: (type, data) => events.push({ type, data }),
    end() {
      events.push(null);
      return done;
    },
  };
}

/** Gives `emit(type, data)`, and `end()`, which resolves when all is written. */
function openOutputs() {
  const reporters = flags.has('--test-reporter') ? flags.values('--test-reporter') : ['spec'];
  const given = flags.values('--test-reporter-destination');
  const destinations = given.length === 0 && reporters.length === 1 ? ['stdout'] : given;
  if (destinations.length !== reporters.length)
    throw invalidArgValue(
      '--test-reporter',
      reporters,
      "must match the number of specified '--test-reporter-destination'",
    );
  const outputs = reporters.map((name, index) => {
    const write = writerTo(destinations[index]);
    if (!BUILT_IN.includes(name)) return custom(name, write);
    return formatted(new (require(`internal/test/reporters/${name}`).Format)(), write);
  });
  return {
    emit: (type, data) => outputs.forEach((output) => output.emit(type, data)),
    end: () => Promise.all(outputs.map((output) => output.end())),
  };
}

module.exports = { formatted, openOutputs };
