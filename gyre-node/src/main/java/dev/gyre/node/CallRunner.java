package dev.gyre.node;

import dev.gyre.engine.Args;
import dev.gyre.loop.AsyncHandle;
import dev.gyre.node.runtime.NodeInstance;
import java.util.ArrayDeque;

/**
 * Runs a session's calls on its thread. A result is delivered only once the ticks and microtasks
 * have drained, so that a call answers for the endless or failing ones that it left.
 */
final class CallRunner {
  /** Bounds a turn, so that busy callers cannot starve timers and sockets. */
  private static final int CALLS_PER_TURN = 256;

  private final Session session;
  private final Bridge bridge;
  private final NodeInstance node;
  private final ArrayDeque<Call<?>> settled = new ArrayDeque<>();

  /** It also keeps the loop alive. */
  private final AsyncHandle wakeUp;

  private boolean isRunning;

  CallRunner(Session session, Bridge bridge, NodeInstance node) {
    this.session = session;
    this.bridge = bridge;
    this.node = node;
    this.wakeUp = node.loop().onWake(this::runWaiting);
  }

  /** Safe from any thread. */
  void wake() {
    wakeUp.send();
  }

  private void runWaiting() {
    boolean isIdle = false;
    isRunning = true;
    try {
      deliver();
      for (int i = 0; i < CALLS_PER_TURN && !isIdle; i++) {
        Call<?> call = session.beginNext();
        isIdle = call == null;
        if (call != null) {
          run(call);
          node.control().drain();
          deliver();
        }
      }
    } finally {
      isRunning = false;
      if (!isIdle || !settled.isEmpty()) {
        wake();
      }
    }
  }

  private void run(Call<?> call) {
    if (call.isDone()) {
      settled.add(call); // It was given up while it waited.
      return;
    }
    try {
      Args value = call.work.run(bridge);
      if (!bridge.follow(value, call)) {
        fulfil(call, value, 0);
      }
    } catch (RuntimeException | StackOverflowError thrown) {
      reject(call, thrown);
    }
  }

  /** Takes the call, whether its promise was fulfilled, and the value or reason. */
  void promiseSettled(Args args) {
    Call<?> call = args.handle(0, Call.class);
    if (args.bool(1)) {
      fulfil(call, args, 2);
    } else {
      reject(call, args.value(2));
    }
    if (!isRunning) {
      wake();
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
