const EventEmitter = require('events');
const { Socket } = require('net');
const { requestOf, spawnError } = require('internal/child-process/options');
const { slotsOf } = require('internal/child-process/slots');
const { StreamHandle } = require('internal/net/stream-handle');
const { shortError, signalNumber } = require('internal/process/signals');
const { validateArray, validateObject, validateOneOf, validateString } = require('internal/validators');

const native = binding('process.Children');

/** These failures come as an 'error' event. Any other is thrown. */
const REPORTED_LATER = ['EACCES', 'EAGAIN', 'EMFILE', 'ENFILE', 'ENOENT'];

/** Streams that another child now reads, and that must not be drained here. */
const lentStreams = new WeakSet();

function ChildProcess() {
  EventEmitter.call(this);
  this._closesNeeded = 1;
  this._closesGot = 0;
  this.connected = false;
  this.signalCode = null;
  this.exitCode = null;
  this.killed = false;
  this.spawnfile = null;
  this._handle = null;
}
Object.setPrototypeOf(ChildProcess.prototype, EventEmitter.prototype);
Object.setPrototypeOf(ChildProcess, EventEmitter);

/** 'close' follows the exit and the end of every stream that the child writes to. */
function partClosed(child) {
  if (++child._closesGot === child._closesNeeded) child.emit('close', child.exitCode, child.signalCode);
}

function awaitPart(child) {
  child._closesNeeded++;
  return () => partClosed(child);
}

function ended(child, code, signal, error) {
  if (signal) child.signalCode = signal;
  else child.exitCode = code;
  child._handle = null;
  child.stdin?.destroy();
  if (error) child.emit('error', error);
  else child.emit('exit', child.exitCode, child.signalCode);
  // Output that nobody has begun to read would otherwise put off 'close' for ever.
  process.nextTick(() =>
    child.stdio.forEach((stream) => stream?.readable && !lentStreams.has(stream) && stream.resume()),
  );
  partClosed(child);
}

function lend(stream) {
  if (stream._readableState === undefined || stream._handle?.readStop === undefined) return;
  lentStreams.add(stream);
  stream._handle.readStop();
  stream.pause();
  stream._readableState.reading = false;
}

function relay(handle, fd, done) {
  handle.onread = (chunk) => binding('Process').write(fd, chunk);
  handle.onend = () => handle.close(done);
  handle.readStart();
}

/** Returns the stream that the user sees for a descriptor, or null. */
function connectSlot(child, slot, fd, serialization) {
  const started = child._handle !== null;
  if (slot.lender) lend(slot.lender);
  if (slot.source !== 'pipe') return null;
  const handle = started ? new StreamHandle(native.pipe(child._handle, fd), true) : undefined;
  if (slot.isChannel) {
    const { Channel } = require('internal/child-process/channel');
    new Channel(child, handle, serialization, started ? awaitPart(child) : undefined).open();
  } else if (slot.relayTo && started) {
    relay(handle, slot.relayTo, awaitPart(child));
  }
  if (!slot.isExposed) return null;
  const stream = new Socket({ handle, readable: fd > 0 });
  if (fd > 0) stream.on('close', awaitPart(child));
  if (fd > 0 && !started) process.nextTick(() => stream.push(null));
  return stream;
}

function channelVariables({ envPairs, serialization = 'json' }, slots) {
  validateOneOf(serialization, 'options.serialization', [undefined, 'json', 'advanced']);
  const fd = slots.findIndex((slot) => slot.isChannel);
  if (fd < 0) return [];
  if (envPairs !== undefined) validateArray(envPairs, 'options.envPairs');
  return [`NODE_CHANNEL_FD=${fd}`, `NODE_CHANNEL_SERIALIZATION_MODE=${serialization}`];
}

Object.assign(ChildProcess.prototype, {
  spawn(options) {
    validateObject(options, 'options');
    const slots = slotsOf(options.stdio);
    const channelPairs = channelVariables(options, slots);
    const { file, args = [], envPairs = [] } = options;
    validateString(file, 'options.file');
    validateArray(args, 'options.args');
    this.spawnfile = file;
    this.spawnargs = args;
    const request = requestOf({ ...options, args, envPairs: [...envPairs, ...channelPairs] }, slots);
    try {
      this._handle = native.spawn(request, (code, signal) => ended(this, code, signal));
      this.pid = native.pid(this._handle);
      process.nextTick(() => this.emit('spawn'));
    } catch (error) {
      if (!REPORTED_LATER.includes(error.code)) throw error.syscall ? shortError(error, 'spawn') : error;
      process.nextTick(ended, this, error.errno, null, spawnError(error, 'spawn', { file, args }));
    }
    const stdio = slots.map((slot, fd) => connectSlot(this, slot, fd, options.serialization));
    [this.stdin, this.stdout, this.stderr] = stdio;
    this.stdio = stdio;
  },

  kill(signal = 'SIGTERM') {
    const number = signal === 0 ? 0 : signalNumber(signal);
    try {
      if (this._handle === null || !native.kill(this._handle, number)) return false;
    } catch (error) {
      this.emit('error', shortError(error, 'kill'));
      return false;
    }
    this.killed = true;
    return true;
  },

  ref() {
    if (this._handle !== null) native.ref(this._handle);
  },

  unref() {
    if (this._handle !== null) native.unref(this._handle);
  },

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  },
});

module.exports = { ChildProcess };
