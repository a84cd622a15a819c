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

function streamOf(name) {
  const format = formatNamed(name);
  return new (require('stream').Transform)({
    writableObjectMode: true,
    transform: ({ type, data }, _encoding, done) => done(null, format.event(type, data)),
    flush: (done) => done(null, format.end()),
  });
}

module.exports = {
  dot: generatorOf('dot'),
  junit: generatorOf('junit'),
  tap: generatorOf('tap'),
  // These two are called with or without `new`.
  spec: function spec() {
    return streamOf('spec');
  },
  lcov: function lcov() {
    return streamOf('lcov');
  },
};
