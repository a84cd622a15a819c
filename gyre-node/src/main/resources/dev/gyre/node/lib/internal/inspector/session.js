// A client of the inspector in the program's own thread.
const EventEmitter = require('events');
const { codedError, notSupported } = require('internal/errors');
const { nativeFor, shareConsole } = require('internal/inspector/access');
const { validateFunction, validateObject, validateString } = require('internal/validators');

// Coverage tools send their last messages after tests have replaced globals.
const { parse, stringify } = JSON;
const native = () => nativeFor('inspector.Session');

class Session extends EventEmitter {
  #connection;
  #lastId = 0;
  #callbacks = new Map();

  connect() {
    if (this.#connection !== undefined) {
      throw codedError(Error, 'ERR_INSPECTOR_ALREADY_CONNECTED', 'The inspector session is already connected');
    }
    this.#connection = native().connect((text) => this.#receive(parse(text)));
    shareConsole();
  }

  connectToMainThread() {
    if (!require('internal/worker/thread').isMainThread) throw notSupported('session.connectToMainThread()');
    throw codedError(Error, 'ERR_INSPECTOR_NOT_WORKER', 'Current thread is not a worker');
  }

  post(method, params, callback) {
    validateString(method, 'method');
    if (!callback && typeof params === 'function') [params, callback] = [undefined, params];
    if (params) validateObject(params, 'params');
    if (callback) validateFunction(callback, 'callback');
    if (this.#connection === undefined) {
      throw codedError(Error, 'ERR_INSPECTOR_NOT_CONNECTED', 'Session is not connected');
    }
    const id = ++this.#lastId;
    const message = stringify({ id, method, params: params || undefined });
    if (callback) this.#callbacks.set(id, callback);
    native().send(this.#connection, message);
  }

  disconnect() {
    const connection = this.#connection;
    if (connection === undefined) return;
    this.#connection = undefined;
    native().disconnect(connection);
    for (const callback of this.#callbacks.values()) {
      process.nextTick(callback, codedError(Error, 'ERR_INSPECTOR_CLOSED', 'Session was closed'));
    }
    this.#callbacks.clear();
    this.#lastId = 0;
  }

  /** The inspector's own frames are below, and no exception may pass through them. */
  #receive(message) {
    try {
      if (message.id !== undefined) {
        this.#answer(message);
      } else {
        this.emit(message.method, message);
        this.emit('inspectorNotification', message);
      }
    } catch (error) {
      process.emitWarning(error instanceof Error ? error : String(error));
    }
  }

  #answer({ id, error, result }) {
    const callback = this.#callbacks.get(id);
    this.#callbacks.delete(id);
    if (!error) callback?.(null, result);
    else callback?.(codedError(Error, 'ERR_INSPECTOR_COMMAND', `Inspector error ${error.code}: ${error.message}`));
  }
}

module.exports = { Session };
