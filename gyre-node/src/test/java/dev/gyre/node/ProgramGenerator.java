package dev.gyre.node;

import java.util.Random;

/**
 * Writes a random program of nested ticks, promises, awaits, immediates, timers, throws and clears.
 * Each has one legal order: every timer is made overdue at once, by blocking for longer than any
 * delay. (A busy-wait would not do: it sets V8's compiler off, whose tasks bring drains of their
 * own.)
 */
final class ProgramGenerator {
  /** What a program prints if Node's own bookkeeping throws, which Gyre does not imitate. */
  static final String INTERNAL_ERROR = "internal error";

  private static final String PRELUDE =
      """
      const say = console.log, timers = [], immediates = [];
      const cell = new Int32Array(new SharedArrayBuffer(4)), spin = () => Atomics.wait(cell, 0, 0, 4.5);
      const forced = (timer) => { timers.push(timer); spin(); return timer; };
      const kept = (immediate) => (immediates.push(immediate), immediate);
      const recent = (list, back) => list[list.length - 1 - (back % list.length)];
      const fault = (id) => Object.assign(new Error('fault'), { id });
      const onError = (event) => process.on(event, (error) => {
        say(event, error.id ?? 'internal error');
        if (error.id === undefined) process.exit(3);
      });
      process.on('exit', (code) => say('exit', code));
      """;
  private static final int DEEPEST = 4;

  // Random's sequence is fixed by its specification, so a seed means one program for good.
  private final Random random;
  private final boolean throwsErrors;
  private int budget;
  private int lastId;

  private ProgramGenerator(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    throwsErrors = random.nextInt(3) > 0;
    budget = 15 + random.nextInt(35);
  }

  static String generate(long seed) {
    return new ProgramGenerator(seed).program();
  }

  private String program() {
    StringBuilder text = new StringBuilder(PRELUDE);
    if (random.nextInt(8) > 0) {
      text.append("onError('uncaughtException');\n");
    }
    if (random.nextBoolean()) {
      text.append("onError('unhandledRejection');\n");
    }
    if (random.nextInt(4) == 0) {
      text.append("process.once('beforeExit', ").append(callback(DEEPEST - 2)).append(");\n");
    }
    while (budget > 0) {
      text.append(statement(0)).append('\n');
    }
    return text.append(maybeThrow()).toString();
  }

  private String callback(int depth) {
    return "() => { " + body(depth) + " }";
  }

  private String body(int depth) {
    StringBuilder text = new StringBuilder("say(" + ++lastId + ");");
    for (int left = depth < DEEPEST ? random.nextInt(4) : 0; left > 0 && budget > 0; left--) {
      text.append(' ').append(statement(depth + 1));
    }
    return text.append(maybeThrow()).toString();
  }

  private String maybeThrow() {
    return throwsErrors && random.nextInt(7) == 0 ? " throw fault(" + ++lastId + ");" : "";
  }

  private String statement(int depth) {
    budget--;
    return switch (random.nextInt(20)) {
      case 0, 1, 2 -> "process.nextTick(" + callback(depth) + ");";
      case 3 -> "queueMicrotask(" + callback(depth) + ");";
      case 4, 5 -> promiseChain(depth);
      case 6, 7 -> asyncFunction(depth);
      case 8, 9, 10 -> "kept(setImmediate(" + callback(depth) + "))" + maybeUnref();
      case 11, 12, 13 ->
          "forced(setTimeout(" + callback(depth) + ", " + delay() + "))" + maybeUnref();
      case 14 -> interval(depth);
      case 15, 16 -> "clearTimeout(recent(timers, " + random.nextInt(4) + "));";
      case 17, 18 -> "clearImmediate(recent(immediates, " + random.nextInt(4) + "));";
      default -> refreshOnce();
    };
  }

  private String promiseChain(int depth) {
    StringBuilder text = new StringBuilder("Promise.resolve()");
    for (int links = 1 + random.nextInt(3); links > 0; links--) {
      text.append(
          switch (random.nextInt(6)) {
            case 0 -> ".catch(" + callback(depth) + ")";
            case 1 -> ".finally(" + callback(depth) + ")";
            case 2 -> ".then(() => " + awaitable() + ")";
            default -> ".then(" + callback(depth) + ")";
          });
    }
    return text.append(';').toString();
  }

  private String asyncFunction(int depth) {
    return "(async () => { say(%d); await %s; %s })();"
        .formatted(++lastId, awaitable(), body(depth));
  }

  private String awaitable() {
    return switch (random.nextInt(8)) {
      case 0 -> "null";
      case 1 -> "Promise.resolve()";
      case 2 -> "({ then(done) { done(); } })";
      case 3 -> "Promise.all([1, Promise.resolve()])";
      case 4 -> "(async () => Promise.resolve())()";
      case 5 -> "new Promise(process.nextTick)";
      case 6 -> "new Promise((done) => kept(setImmediate(done)))";
      default -> "new Promise((done) => forced(setTimeout(done, " + delay() + ")))";
    };
  }

  private String interval(int depth) {
    return "{ let runs = 0; forced(setInterval(function () { spin(); if (++runs > 1) clearInterval(this); %s }, %d))%s }"
        .formatted(body(Math.max(depth, DEEPEST - 1)), delay(), maybeUnref());
  }

  /** Only once from each place, or a timer could refresh itself for ever. */
  private String refreshOnce() {
    return "if (!globalThis.done%1$d) { globalThis.done%1$d = true; recent(timers, %2$d)?.refresh(); spin(); }"
        .formatted(++lastId, random.nextInt(4));
  }

  private int delay() {
    return 1 + random.nextInt(3);
  }

  private String maybeUnref() {
    return random.nextInt(8) == 0 ? ".unref();" : ";";
  }
}
