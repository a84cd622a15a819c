const { kMaxEventTargetListeners } = require('events');
const { codedError, illegalConstructor, invalidArgType, invalidThis } = require('internal/errors');
const { EventTarget, Event, kListenersChanged, defineEventHandler, dispatchTrusted } = require('internal/event-target');
const { validateUint32 } = require('internal/validators');
const { asWebInterface, behindProxies, inspectAs } = require('internal/web-interface');

const permit = Symbol('permit');

function domException(message, name) {
  const { DOMException } = require('internal/dom-exception');
  return new DOMException(message, name);
}

const defaultReason = () => domException('This operation was aborted', 'AbortError');

/**
 * The signals that `AbortSignal.any` made from one source. A source may live as long as the program, so it
 * holds them weakly unless they have listeners.
 */
class Followers {
  #references = [];
  #sweepAt = 16;
  heard = new Set();

  add(signal) {
    if (this.#references.push(new WeakRef(signal)) < this.#sweepAt) return;
    this.#references = this.#references.filter((reference) => reference.deref()?.aborted === false);
    this.#sweepAt = 2 * this.#references.length + 16;
  }

  living() {
    return this.#references.map((reference) => reference.deref()).filter(Boolean);
  }
}

let abortSignal;
let isAbortSignal;

class AbortSignal extends EventTarget {
  #aborted = false;
  #reason;
  #sources;
  #followers;

  static {
    isAbortSignal = (value) => Object(value) === value && #aborted in value;
    abortSignal = (signal, reason) => {
      if (signal.#aborted) return;
      const affected = [signal, ...(signal.#followers?.living() ?? [])].filter((each) => !each.#aborted);
      for (const each of affected) {
        each.#aborted = true;
        each.#reason = reason;
        each.#holdStrongly(false);
        each.#sources = each.#followers = undefined;
      }
      for (const each of affected) dispatchTrusted(each, new Event('abort'));
    };
  }

  constructor(key = undefined) {
    if (key !== permit) throw illegalConstructor();
    super();
    this[kMaxEventTargetListeners] = 0;
  }

  static abort(reason = defaultReason()) {
    const signal = new AbortSignal(permit);
    abortSignal(signal, reason);
    return signal;
  }

  static timeout(delay) {
    validateUint32(delay, 'delay');
    const signal = new AbortSignal(permit);
    const expire = () => abortSignal(signal, domException('The operation was aborted due to timeout', 'TimeoutError'));
    require('timers').setTimeout(expire, delay).unref();
    return signal;
  }

  static any(signals) {
    if (Object(signals) !== signals || typeof signals[Symbol.iterator] !== 'function') {
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'signals can not be converted to sequence.');
    }
    const given = [...signals].map(behindProxies);
    const stranger = given.findIndex((signal) => !isAbortSignal(signal));
    if (stranger >= 0) throw invalidArgType(`signals[${stranger}]`, 'AbortSignal', given[stranger]);
    const aborted = given.find((signal) => signal.#aborted);
    if (aborted) return AbortSignal.abort(aborted.#reason);

    const combined = new AbortSignal(permit);
    combined.#sources = new Set(given.flatMap((signal) => [...(signal.#sources ?? [signal])]));
    for (const source of combined.#sources) (source.#followers ??= new Followers()).add(combined);
    return combined;
  }

  get aborted() {
    return checked(this).#aborted;
  }

  get reason() {
    return checked(this).#reason;
  }

  throwIfAborted() {
    if (checked(this).#aborted) throw this.reason;
  }

  [kListenersChanged](type, count) {
    if (type === 'abort') checked(this).#holdStrongly(count > 0);
  }

  #holdStrongly(strongly) {
    if (this.#sources === undefined) return;
    for (const source of this.#sources) source.#followers?.heard[strongly ? 'add' : 'delete'](this);
  }
}

function checked(signal) {
  if (isAbortSignal(signal)) return signal;
  const target = behindProxies(signal);
  if (!isAbortSignal(target)) throw invalidThis('AbortSignal');
  return target;
}

class AbortController {
  #signal;

  get signal() {
    return (this.#signal ??= new AbortSignal(permit));
  }

  abort(reason = undefined) {
    const signal = (this.#signal ??= new AbortSignal(permit));
    if (!signal.aborted) abortSignal(signal, reason === undefined ? defaultReason() : reason);
  }
}

defineEventHandler(AbortSignal.prototype, 'abort');
asWebInterface(AbortSignal);
asWebInterface(AbortController);
inspectAs(AbortSignal, ({ aborted }) => ({ aborted }));
inspectAs(AbortController, ({ signal }) => ({ signal }));

module.exports = { AbortController, AbortSignal, isAbortSignal };
