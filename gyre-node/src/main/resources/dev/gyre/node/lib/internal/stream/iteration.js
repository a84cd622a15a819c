// `for await` over a Readable.
const { destroyAny } = require('internal/stream/destroy');
const { combined } = require('internal/stream/errors');
const { watch } = require('internal/stream/finished');
const { Readable } = require('internal/stream/readable');

async function* chunksOf(stream, destroysOnReturn) {
  let wake = null;
  let isOver = false;
  let failure = null;
  const sleep = (resolve) => (wake = resolve);
  function onNews() {
    wake?.();
    wake = null;
  }

  stream.on('readable', onNews);
  const stopWatching = watch(stream, { writable: false }, (error) => {
    isOver = true;
    failure = error ? combined(error, failure) : null;
    onNews();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (failure) throw failure;
      else if (isOver) return;
      else await new Promise(sleep);
    }
  } catch (error) {
    isOver = true;
    failure = combined(error, failure);
    throw failure;
  } finally {
    const isWanted = failure || destroysOnReturn;
    if (isWanted && (!isOver || stream._readableState.autoDestroy)) {
      destroyAny(stream, null);
    } else {
      stream.off('readable', onNews);
      stopWatching();
    }
  }
}

function iterate(source, options) {
  const stream = typeof source.read === 'function' ? source : Readable.wrap(source, { objectMode: true });
  const iterator = chunksOf(stream, options?.destroyOnReturn !== false);
  iterator.stream = stream;
  return iterator;
}

module.exports = { iterate };
