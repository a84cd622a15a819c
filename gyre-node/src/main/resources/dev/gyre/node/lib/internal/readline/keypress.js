const { describeKey, isUnfinished } = require('internal/readline/keys');
const { StringDecoder } = require('string_decoder');
const { clearTimeout, setTimeout } = require('timers');

const decoding = new WeakSet();

function emitKeypressEvents(stream, rl = {}) {
  if (decoding.has(stream)) return;
  decoding.add(stream);
  const decoder = new StringDecoder('utf8');
  let pending = '';
  let loneEscape;

  function emitPending() {
    const key = describeKey(pending);
    pending = '';
    stream.emit('keypress', key.sequence[0] === '\x1b' ? undefined : key.sequence, key);
  }

  function onData(data) {
    if (stream.listenerCount('keypress') === 0) {
      stream.removeListener('data', onData);
      stream.on('newListener', onNewListener);
      return;
    }
    const chars = [...decoder.write(data)];
    if (chars.length > 0) clearTimeout(loneEscape);
    chars.forEach((char, i) => {
      // A tab in the middle of pasted text is text.
      rl.isCompletionEnabled = i === chars.length - 1;
      pending += char;
      if (!isUnfinished(pending)) emitPending();
    });
    // Only time tells the Escape key from the start of a sequence.
    if (chars.at(-1) === '\x1b' && pending !== '') loneEscape = setTimeout(emitPending, rl.escapeCodeTimeout ?? 500);
  }

  function onNewListener(event) {
    if (event !== 'keypress') return;
    stream.removeListener('newListener', onNewListener);
    stream.on('data', onData);
  }

  if (stream.listenerCount('keypress') > 0) stream.on('data', onData);
  else stream.on('newListener', onNewListener);
}

module.exports = { emitKeypressEvents };
