const HEAVY = ['buffer', 'stream', 'internal/util/inspect', 'internal/console/methods'];

exports.main = () => {
  const { log } = require('console');
  const loaded = () => `loaded: ${HEAVY.filter(require.isLoaded)}`;
  log('text', 1.5, true, null, undefined);
  log(loaded());
  log({ an: 'object' });
  log(loaded());
};
