// How `pause`, `resume` and listeners switch a Readable between flowing and waiting to be read.
const { announceSoon, flow } = require('internal/stream/reading');

function pause(stream, state) {
  if (state.destroyed) return;
  if (state.flowing !== false) {
    state.flowing = false;
    stream.emit('pause');
  }
  state.pausedByCall = true;
}

function resume(stream, state) {
  if (state.destroyed) return;
  state.pausedByCall = false;
  if (state.flowing) return;
  // Whoever listens for 'readable' sets the pace.
  state.flowing = !state.readableListening;
  if (state.resumeScheduled) return;
  state.resumeScheduled = true;
  process.nextTick(startFlow, stream, state);
}

function startFlow(stream, state) {
  if (!state.reading) stream.read(0);
  state.resumeScheduled = false;
  stream.emit('resume');
  flow(stream, state);
  if (state.flowing && !state.reading) stream.read(0);
}

function onDataListener(stream, state) {
  state.dataListening = true;
  state.readableListening ||= stream.listenerCount('readable') > 0;
  if (state.flowing !== false) stream.resume();
}

function onReadableListener(stream, state) {
  if (state.readableListening || state.endEmitted) return;
  state.readableListening = state.needReadable = true;
  state.flowing = state.emittedReadable = false;
  if (state.length > 0) announceSoon(stream, state);
  else if (!state.reading) process.nextTick(prime, stream);
}

function prime(stream) {
  stream.read(0);
}

/** Runs a tick after a 'readable' listener is removed, since one is often put back at once. */
function chooseMode(stream) {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount('readable') > 0;
  if (state.resumeScheduled && state.pausedByCall === false) state.flowing = true;
  else if (state.dataListening) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

module.exports = { chooseMode, onDataListener, onReadableListener, pause, resume };
