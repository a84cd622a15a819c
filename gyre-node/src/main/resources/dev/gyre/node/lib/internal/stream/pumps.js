// Writes what an iterable gives to a stream, as fast as the stream takes it. Both end by calling `done`.
const { combined } = require('internal/stream/errors');
const { watch } = require('internal/stream/finished');

async function pumpToNodeStream(iterable, stream, ends, done) {
  let failure;
  let wake = null;
  function onNews(error) {
    failure = error || failure;
    wake?.();
    wake = null;
  }
  function nextNews() {
    return new Promise((resolve, reject) => {
      if (failure) reject(failure);
      else wake = () => (failure ? reject(failure) : resolve());
    });
  }

  stream.on('drain', onNews);
  const stopWatching = watch(stream, { readable: false }, onNews);
  try {
    if (stream.writableNeedDrain) await nextNews();
    for await (const chunk of iterable) if (!stream.write(chunk)) await nextNews();
    if (ends) {
      stream.end();
      await nextNews();
    }
    done();
  } catch (error) {
    done(combined(error, failure));
  } finally {
    stopWatching();
    stream.off('drain', onNews);
  }
}

async function pumpToWebStream(iterable, stream, ends, done) {
  const writer = stream.getWriter();
  try {
    for await (const chunk of iterable) {
      await writer.ready;
      // A failed write also rejects `ready`.
      writer.write(chunk).catch(() => {});
    }
    await writer.ready;
    if (ends) await writer.close();
    done();
  } catch (error) {
    await writer.abort(error).then(() => done(error), done);
  }
}

module.exports = { pumpToNodeStream, pumpToWebStream };
