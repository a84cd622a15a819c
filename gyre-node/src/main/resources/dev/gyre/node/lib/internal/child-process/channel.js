// The IPC channel between a parent and a child. It gives its owner, a ChildProcess or `process`, send() and the rest.
const { framingFor } = require('internal/child-process/framing');
const { codedError, invalidArgType, missingArgs } = require('internal/errors');
const { shortError } = require('internal/process/signals');
const { validateObject } = require('internal/validators');

const native = binding('process.Children');
const handles = () => require('internal/child-process/handles');

/** Beyond this many queued bytes, send() asks the caller to slow down. */
const HIGH_WATER_MARK = 128 * 1024;

const SENDABLE = ['string', 'object', 'number', 'boolean'];

/** What `subprocess.channel` is. Until the program calls ref() or unref(), a count of interested parties decides. */
function controlOf(pipe) {
  let interested = 0;
  let isChosen = false;
  const choose = (method) => () => {
    isChosen = true;
    pipe[method]();
  };
  return {
    fd: pipe.fd,
    ref: choose('ref'),
    unref: choose('unref'),
    // Node's names, which execa calls.
    refCounted() {
      if (++interested === 1 && !isChosen) pipe.ref();
    },
    unrefCounted() {
      if (--interested === 0 && !isChosen) pipe.unref();
    },
  };
}

class Channel {
  #owner;
  #pipe;
  #framing;
  #onClosed;
  /** Messages that came while nobody listened. */
  #unheard = [];
  /** The handle that the other side has yet to acknowledge. Whatever is sent meanwhile waits in the backlog. */
  #inFlight = null;
  #backlog = [];
  #unfinishedWrites = 0;

  /** With no `pipe`, as when the child could not be started, the channel is closed from the start. */
  constructor(owner, pipe, serialization, onClosed) {
    this.#owner = owner;
    this.#pipe = pipe;
    this.#framing = framingFor(serialization);
    this.#onClosed = onClosed;
  }

  open() {
    const [owner, pipe] = [this.#owner, this.#pipe];
    owner.connected = pipe !== undefined;
    owner.send = (...args) => this.#send(...args);
    owner.disconnect = () => this.#disconnect();
    if (pipe === undefined) return;
    owner.channel = controlOf(pipe);
    owner.on('newListener', (event) => event === 'message' && process.nextTick(() => this.#emitUnheard()));
    native.acceptDescriptors(pipe.native);
    pipe.onread = (chunk) => {
      for (const message of this.#framing.feed(chunk)) this.#received(message);
    };
    pipe.onend = () => {
      if (owner.connected) owner.disconnect();
      this.#close();
    };
    pipe.readStart();
  }

  #received(message) {
    if (message?.cmd === 'NODE_HANDLE') this.#receivedHandle(message);
    else if (message?.cmd === 'NODE_HANDLE_ACK' || message?.cmd === 'NODE_HANDLE_NACK') this.#acknowledged();
    else process.nextTick(() => this.#emit(message));
  }

  #receivedHandle(envelope) {
    const fd = native.takeDescriptor(this.#pipe.native);
    this.#write({ cmd: fd < 0 ? 'NODE_HANDLE_NACK' : 'NODE_HANDLE_ACK' }, -1, () => {});
    if (fd < 0) return;
    const handle = handles().bringIn(envelope, fd, this.#owner);
    process.nextTick(() => this.#emit(envelope.msg, handle));
  }

  #emit(message, handle) {
    if (typeof message?.cmd === 'string' && /^NODE_./.test(message.cmd)) {
      this.#owner.emit('internalMessage', message, handle);
    } else {
      this.#unheard.push([message, handle]);
      this.#emitUnheard();
    }
  }

  #emitUnheard() {
    while (this.#unheard.length > 0 && this.#owner.listenerCount('message') > 0) {
      this.#owner.emit('message', ...this.#unheard.shift());
    }
  }

  #send(message, ...rest) {
    const at = rest.findIndex((argument) => typeof argument === 'function');
    const [handle, options = {}] = at < 0 ? rest : rest.slice(0, at);
    const done = at < 0 ? (error) => error && this.#owner.emit('error', error) : rest[at];
    validateObject(options, 'options');
    if (!this.#owner.connected) {
      process.nextTick(done, codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'));
      return false;
    }
    if (message === undefined) throw missingArgs('message');
    if (!SENDABLE.includes(typeof message)) throw invalidArgType('message', SENDABLE, message);
    const entry = { message, handle, type: handle && handles().typeOf(handle), options, done };
    if (this.#inFlight !== null) return this.#backlog.push(entry) === 1;
    this.#transmit(entry);
    return this.#pipe.writeQueueSize < HIGH_WATER_MARK;
  }

  #transmit({ message, handle, type, options, done }) {
    const sent = handle ? handles().takeOut(handle, this.#owner, options) : { fd: -1 };
    if (sent.fd >= 0) this.#inFlight = sent;
    this.#write(sent.fd < 0 ? message : { cmd: 'NODE_HANDLE', type, msg: message, ...sent.details }, sent.fd, done);
  }

  #write(message, fd, done) {
    const bytes = this.#framing.encode(message);
    const written = (error) => {
      this.#unfinishedWrites--;
      done(error ? shortError(error, 'write') : null);
      this.#closeOnceSent();
    };
    this.#unfinishedWrites++;
    try {
      if (fd >= 0) native.writeWithDescriptor(this.#pipe.native, bytes, fd, written);
      else if (this.#pipe.write(bytes, undefined, written)) process.nextTick(written);
    } catch (error) {
      process.nextTick(written, error);
    }
  }

  #acknowledged() {
    this.#inFlight?.delivered?.();
    this.#inFlight = null;
    while (this.#inFlight === null && this.#backlog.length > 0) this.#transmit(this.#backlog.shift());
    this.#closeOnceSent();
  }

  #disconnect() {
    if (!this.#owner.connected) {
      this.#owner.emit('error', codedError(Error, 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'));
      return;
    }
    this.#owner.connected = false;
    process.nextTick(() => this.#closeOnceSent());
  }

  #closeOnceSent() {
    if (!this.#owner.connected && this.#inFlight === null && this.#unfinishedWrites === 0) this.#close();
  }

  #close() {
    if (this.#pipe === undefined) return;
    this.#pipe.close();
    this.#pipe = undefined;
    this.#owner.channel = null;
    this.#inFlight?.delivered?.();
    for (const { message, done } of this.#backlog.splice(0)) this.#send(message, done);
    process.nextTick(() => {
      this.#owner.emit('disconnect');
      this.#onClosed?.();
    });
  }
}

module.exports = { Channel };
