package dev.gyre.node.binding;

import dev.gyre.engine.Args;
import dev.gyre.engine.Engine;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NodeError;
import dev.gyre.loop.Signal;
import dev.gyre.loop.spi.JvmSignals;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** Ways to stop a running script, for {@code node:vm} and the REPL. */
public final class InterruptionBinding implements Binding {
  private final NodeInstance node;

  public InterruptionBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.action("callUntilSigint", args -> callUntilSigint(args.listener(0)));
    exports.action("callWithin", args -> callWithin(args.int64(0), args.listener(1)));
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return true;
  }

  /** The limit is in real time, since a simulated clock stands still while a script runs. */
  private void callWithin(long limitMillis, JsFunction function) {
    callUntil(
        function,
        new NodeError(
            "ERR_SCRIPT_EXECUTION_TIMEOUT",
            "Script execution timed out after " + limitMillis + "ms"),
        ring -> {
          var deadline = new CompletableFuture<Boolean>();
          var unused =
              deadline.completeOnTimeout(true, limitMillis, TimeUnit.MILLISECONDS).thenRun(ring);
          return () -> deadline.cancel(false);
        });
  }

  /** A program that may not listen for the signal is simply never interrupted. */
  private void callUntilSigint(JsFunction function) {
    if (!node.policy().allows(Policy.Permission.PROCESS, Signal.SIGINT.name())) {
      try {
        function.run();
      } finally {
        function.release();
      }
      return;
    }
    callUntil(
        function,
        new NodeError(
            "ERR_SCRIPT_EXECUTION_INTERRUPTED", "Script execution was interrupted by `SIGINT`"),
        ring -> JvmSignals.handle(Signal.SIGINT, ring));
  }

  /** {@code arm} is given what any thread may run to stop the call, and returns its own undoing. */
  private void callUntil(JsFunction function, NodeError ifStopped, UnaryOperator<Runnable> arm) {
    Alarm alarm = new Alarm(node.engine());
    Runnable disconnect = arm.apply(alarm::ring);
    try {
      function.run();
    } catch (Alarm rung) {
      if (!alarm.equals(rung)) {
        throw rung;
      }
      throw ifStopped;
    } finally {
      function.release();
      alarm.disarm();
      disconnect.run();
    }
  }

  private static final class Alarm extends Error {
    private final Engine engine;
    private boolean armed = true;

    Alarm(Engine engine) {
      super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
      this.engine = engine;
    }

    synchronized void ring() {
      if (armed) {
        armed = false;
        engine.interrupt(this);
      }
    }

    synchronized void disarm() {
      armed = false;
      engine.withdraw(this);
    }
  }
}
