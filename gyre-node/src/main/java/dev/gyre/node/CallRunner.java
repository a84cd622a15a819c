package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs a session's calls on its thread. A result is delivered only once the ticks and microtasks
 * have drained, so that a call answers for the endless or failing ones that it left.
 */
final class CallRunner {
  private final Session session;
  private final Bridge bridge;
  private final ArrayDeque<Call<?>> settled = new ArrayDeque<>();

  /** By number, since a script that held the call would hold its result too. */
  private final Map<Long, Call<?>> promised = new HashMap<>();

  private long lastNumber;
  private boolean isRunning;

  CallRunner(Session session, Bridge bridge) {
    this.session = session;
    this.bridge = bridge;
  }

  /** Runs the next call, and says whether there is more to do. */
  boolean step() {
    isRunning = true;
    try {
      deliver();
      Call<?> call = session.beginNext();
      if (call != null) {
        run(call);
        bridge.guest.drain();
        deliver();
      }
      return session.hasWaiting();
    } finally {
      isRunning = false;
    }
  }

  private void run(Call<?> call) {
    if (call.isDone()) {
      settled.add(call); // It was given up while it waited.
      return;
    }
    try {
      if (call.holdsRuntime) {
        bridge.helper("beginPooledCall");
      }
      Args value = call.work.run(bridge);
      if (!follow(value, call)) {
        fulfil(call, value, 0);
      }
    } catch (RuntimeException | StackOverflowError thrown) {
      reject(call, thrown);
    } catch (OutOfMemoryError full) {
      throw cutShort(full);
    }
  }

  /** Nothing would settle the call, so the failure must not pass for a leftover's. */
  private OutOfMemoryError cutShort(OutOfMemoryError full) {
    session.stopFor(full);
    return full;
  }

  /** If the value is a promise, has it settle the call, and returns true. */
  boolean follow(Args value, Call<?> call) {
    long number = ++lastNumber;
    if (ToJava.isPrimitive(value, 0) || !bridge.helper("follow", value.value(0), number).bool(0)) {
      return false;
    }
    promised.put(number, call);
    return true;
  }

  /** Takes the call's number, whether its promise was fulfilled, and the value or reason. */
  void promiseSettled(Args args) {
    Call<?> call = requireNonNull(promised.remove(args.int64(0)));
    try {
      if (args.bool(1)) {
        fulfil(call, args, 2);
      } else {
        reject(call, args.value(2));
      }
    } catch (OutOfMemoryError full) {
      throw cutShort(full);
    }
    if (!isRunning) {
      bridge.guest.wake();
    }
  }

  private void fulfil(Call<?> call, Args values, int index) {
    try {
      call.settle(bridge.toJava.convert(values, index, call.resultType, "The result"), null);
      settled.add(call);
    } catch (RuntimeException | StackOverflowError thrown) {
      reject(call, thrown);
    }
  }

  private void reject(Call<?> call, Object reason) {
    call.settle(null, bridge.toFailure(reason));
    settled.add(call);
  }

  private void deliver() {
    for (Call<?> call = settled.poll(); call != null; call = settled.poll()) {
      session.finish(call);
    }
  }
}
