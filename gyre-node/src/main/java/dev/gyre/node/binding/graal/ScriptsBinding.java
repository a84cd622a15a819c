package dev.gyre.node.binding.graal;

import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.nodes.ScriptNode;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.gyre.loop.Signal;
import dev.gyre.loop.spi.JvmSignals;
import dev.gyre.node.engine.Args;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsFunction;
import dev.gyre.node.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/**
 * Scripts, child realms and ways to stop a script, for {@code node:vm}. A null realm is the main
 * one.
 */
public final class ScriptsBinding implements Binding {
  private final GraalEngine engine;
  private final Policy policy;

  public ScriptsBinding(NodeInstance node) {
    this.engine = (GraalEngine) node.engine();
    this.policy = node.policy();
  }

  @Override
  public void define(Exports exports) {
    exports.function("createRealm", args -> createRealm());
    exports.function("globalOf", args -> realm(args).getGlobalObject());
    exports.action("setGlobal", args -> realm(args).setGlobalObject((JSObject) args.value(1)));
    exports.function("compile", this::compile);
    exports.function("run", args -> args.handle(1, ScriptNode.class).run(realm(args)));
    exports.function("isUnfinished", args -> isUnfinished(args.value(0)));
    exports.function("callUntilSigint", args -> callUntilSigint(args.function(0)));
    exports.function("callWithin", args -> callWithin(args.int64(0), args.function(1)));
  }

  private JSRealm realm(Args args) {
    return args.isNullish(0) ? engine.realm : args.handle(0, JSRealm.class);
  }

  private JSRealm createRealm() {
    JSRealm realm = engine.realm.createChildRealm();
    JSObject.delete(realm.getGlobalObject(), Strings.fromJavaString("AsyncContext"));
    return realm;
  }

  /** Takes a name and a text, then a head and tail that take no part in positions. */
  private ScriptNode compile(Args args) {
    var source =
        GraalEngine.source(
            args.string(0), args.string(1), JavaScriptLanguage.APPLICATION_MIME_TYPE);
    return engine
        .context
        .getEvaluator()
        .parseScript(engine.context, source, args.string(2), args.string(3), false);
  }

  /** Whether more text could mend a syntax error. */
  private static boolean isUnfinished(Object error) {
    return error instanceof JSErrorObject object
        && object.getException() instanceof JSException exception
        && exception.isExceptionIncompleteSource();
  }

  /** The limit is in real time, since a simulated clock stands still while a script runs. */
  private Object callWithin(long limitMillis, JsFunction function) {
    return callUntil(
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
  private Object callUntilSigint(JsFunction function) {
    if (!policy.allows(Policy.Permission.PROCESS, Signal.SIGINT.name())) {
      return function.evaluate().value(0);
    }
    return callUntil(
        function,
        new NodeError(
            "ERR_SCRIPT_EXECUTION_INTERRUPTED", "Script execution was interrupted by `SIGINT`"),
        ring -> JvmSignals.handle(Signal.SIGINT, ring));
  }

  /** {@code arm} is given what any thread may run to stop the call, and returns its own undoing. */
  @SuppressWarnings("FutureReturnValueIgnored") // The alarm's only outcome is its throw.
  private Object callUntil(JsFunction function, NodeError ifStopped, UnaryOperator<Runnable> arm) {
    var alarm = new Alarm();
    Runnable disarm = arm.apply(() -> engine.realm.getEnv().submitThreadLocal(null, alarm));
    try {
      return function.evaluate().value(0);
    } catch (Unwind unwind) {
      if (!alarm.equals(unwind.alarm)) {
        throw unwind;
      }
      throw ifStopped;
    } finally {
      alarm.armed = false;
      disarm.run();
    }
  }

  /** Runs on the script's own thread, at its next safepoint. */
  private static final class Alarm extends ThreadLocalAction {
    boolean armed = true;

    Alarm() {
      super(/* hasSideEffects= */ true, /* synchronous= */ false);
    }

    @Override
    protected void perform(Access access) {
      if (armed) {
        throw new Unwind(this);
      }
    }
  }

  /** An {@code Error}, so that no {@code catch} in the script sees it. */
  private static final class Unwind extends Error {
    final Alarm alarm;

    Unwind(Alarm alarm) {
      super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
      this.alarm = alarm;
    }
  }
}
