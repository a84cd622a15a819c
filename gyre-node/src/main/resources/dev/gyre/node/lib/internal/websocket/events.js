// The events that only a WebSocket sends.
const { Event } = require('internal/event-target');
const { asWebInterface } = require('internal/web-interface');

class CloseEvent extends Event {
  #init;

  constructor(type, init = {}) {
    super(type, init);
    this.#init = { wasClean: Boolean(init.wasClean), code: init.code & 0xffff, reason: `${init.reason ?? ''}` };
  }

  get wasClean() {
    return this.#init.wasClean;
  }

  get code() {
    return this.#init.code;
  }

  get reason() {
    return this.#init.reason;
  }
}
asWebInterface(CloseEvent);

class ErrorEvent extends Event {
  #error;

  constructor(type, { error }) {
    super(type);
    this.#error = error;
  }

  get error() {
    return this.#error;
  }

  get message() {
    return this.#error.message;
  }
}
asWebInterface(ErrorEvent);

module.exports = { CloseEvent, ErrorEvent };
