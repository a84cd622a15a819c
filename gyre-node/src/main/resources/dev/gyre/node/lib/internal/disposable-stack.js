const hidden = (value) => ({ value, writable: true, configurable: true });

class SuppressedError extends Error {
  constructor(error, suppressed, message) {
    super(message);
    Object.defineProperties(this, { error: hidden(error), suppressed: hidden(suppressed) });
  }
}
Object.defineProperties(SuppressedError.prototype, { name: hidden('SuppressedError'), message: hidden('') });

/** What is still to be disposed of, and what has gone wrong in doing so. */
class Disposals {
  actions = [];
  isDone = false;
  #errors = [];

  checkOpen(method) {
    if (this.isDone) throw new ReferenceError(`Cannot call ${method} on an already-disposed DisposableStack`);
  }

  add(method, action, self, args) {
    this.checkOpen(method);
    if (typeof action !== 'function') throw new TypeError(`${String(action)} is not a function`);
    this.actions.push(() => Reflect.apply(action, self, args));
  }

  moveTo(method, other) {
    this.checkOpen(method);
    other.actions = this.take().reverse();
  }

  /** The actions, newest first. */
  take() {
    this.isDone = true;
    return this.actions.splice(0).reverse();
  }

  record(error) {
    this.#errors.push(error);
  }

  throwRecorded() {
    if (this.#errors.length === 0) return;
    const suppress = (earlier, later) => new SuppressedError(later, earlier, 'An error was suppressed during disposal');
    throw this.#errors.splice(0).reduce(suppress);
  }
}

const disposalsOf = new WeakMap();

/** Gives a class the methods that both kinds of stack have. */
function completeStack(Stack, disposeKey, disposeName, disposerOf) {
  const named = (method) => `${Stack.name}.prototype.${method}`;
  const methods = {
    use(value) {
      disposalsOf.get(this).checkOpen(named('use'));
      if (value != null) disposalsOf.get(this).add(named('use'), disposerOf(value), value, []);
      return value;
    },
    adopt(value, onDispose) {
      disposalsOf.get(this).add(named('adopt'), onDispose, undefined, [value]);
      return value;
    },
    defer(onDispose) {
      disposalsOf.get(this).add(named('defer'), onDispose, undefined, []);
    },
    move() {
      const moved = new Stack();
      disposalsOf.get(this).moveTo(named('move'), disposalsOf.get(moved));
      return moved;
    },
    [disposeKey]: Stack.prototype[disposeName],
  };
  for (const key of Reflect.ownKeys(methods)) Object.defineProperty(Stack.prototype, key, hidden(methods[key]));
  Object.defineProperties(Stack.prototype, {
    [Symbol.toStringTag]: { value: Stack.name, configurable: true },
    disposed: {
      get() {
        return disposalsOf.get(this).isDone;
      },
      configurable: true,
    },
  });
}

class DisposableStack {
  constructor() {
    disposalsOf.set(this, new Disposals());
  }

  dispose() {
    const disposals = disposalsOf.get(this);
    for (const action of disposals.take()) {
      try {
        action();
      } catch (error) {
        disposals.record(error);
      }
    }
    disposals.throwRecorded();
  }
}

class AsyncDisposableStack {
  constructor() {
    disposalsOf.set(this, new Disposals());
  }

  async disposeAsync() {
    const disposals = disposalsOf.get(this);
    for (const action of disposals.take()) {
      try {
        await action();
      } catch (error) {
        disposals.record(error);
      }
    }
    disposals.throwRecorded();
  }
}

completeStack(DisposableStack, Symbol.dispose, 'dispose', (value) => value[Symbol.dispose]);
completeStack(
  AsyncDisposableStack,
  Symbol.asyncDispose,
  'disposeAsync',
  (value) => value[Symbol.asyncDispose] ?? value[Symbol.dispose],
);

module.exports = { AsyncDisposableStack, DisposableStack, SuppressedError };
