const { notSupported } = require('internal/errors');

const formatNamed = (name) => new (require(`internal/test/reporters/${name}`).Format)();

const generatorOf = (name) =>
  async function* (source) {
    const format = formatNamed(name);
    for await (const { type, data } of source) {
      const text = format.event(type, data);
      if (text !== '') yield text;
    }
    yield format.end();
  };

module.exports = {
  dot: generatorOf('dot'),
  junit: generatorOf('junit'),
  // These two are called with or without `new`.
  spec: function spec() {
    const format = formatNamed('spec');
    return new (require('stream').Transform)({
      writableObjectMode: true,
      transform: ({ type, data }, _encoding, done) => done(null, format.event(type, data)),
      flush: (done) => done(null, format.end()),
    });
  },
  tap: generatorOf('tap'),
  lcov: function lcov() {
    throw notSupported("node:test's coverage");
  },
};
