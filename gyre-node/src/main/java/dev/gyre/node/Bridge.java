package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.node.guest.Guest;
import dev.gyre.node.runtime.ProgramExit;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A session's way into its program, whose other end is {@code lib/internal/embed}. It is for the
 * program's thread.
 */
final class Bridge {
  private static volatile boolean isEngineWarm;

  final Session session;
  final Guest guest;
  final CallRunner runner;
  final ToJava toJava = new ToJava(this);
  final ToScript toScript = new ToScript(this);
  final JavaObjects javaObjects = new JavaObjects(this);
  final JavaStreams javaStreams = new JavaStreams(this);
  private final Map<String, JsFunction> helpers = new HashMap<>();
  private @Nullable JsFunction findHelper;

  Bridge(Session session, Guest guest, Exports exports) {
    this.session = session;
    this.guest = guest;
    this.runner = new CallRunner(session, this);
    Settings settings = session.settings;
    exports.value("moduleNames", List.copyOf(settings.modules().keySet()));
    exports.value("classNames", settings.classes().stream().map(Class::getName).toList());
    exports.value("preloads", settings.preloads());
    exports.value("hearsUncaught", settings.onUncaughtError() != null);
    exports.value(
        "needsWarmUp",
        settings.callTimeout() != null && (!isEngineWarm || settings.inChildProcess()));
    exports.action("warmedUp", args -> noteWarm(settings));
    exports.action("connect", args -> findHelper = args.function(0));
    exports.action("ready", args -> session.becomeReady());
    exports.action("failToStart", args -> session.failToStart(toException(args.value(0))));
    exports.action("settle", runner::promiseSettled);
    exports.action("dying", args -> session.dying(toException(args.value(0))));
    exports.action("uncaught", args -> reportUncaught(toException(args.value(0))));
    javaObjects.define(exports);
    javaStreams.define(exports);
  }

  private static void noteWarm(Settings settings) {
    if (!settings.inChildProcess()) {
      isEngineWarm = true;
    }
  }

  private void reportUncaught(JavaScriptException error) {
    Consumer<JavaScriptException> handler = requireNonNull(session.settings.onUncaughtError());
    try {
      handler.accept(error);
    } catch (RuntimeException e) {
      e.addSuppressed(error);
      session.settings.logger().log(Level.ERROR, "The handler of uncaught errors threw", e);
    }
  }

  /** Calls one of the functions that {@code main.js} lists. The result is at index 0. */
  Args helper(String name, @Nullable Object... arguments) {
    checkRunning();
    JsFunction helper = helpers.get(name);
    if (helper == null) {
      helper = requireNonNull(findHelper).evaluate(name).function(0);
      helpers.put(name, helper);
    }
    return helper.evaluate(arguments);
  }

  /** Unwinds Java code that a script keeps busy, or that has caught the script's own unwinding. */
  void checkRunning() {
    if (session.hasEnded()) {
      throw new ProgramExit(1);
    }
  }

  /** Takes what JavaScript threw, as a value or as the exception that carried it here. */
  Throwable toFailure(Object thrown) {
    return thrown instanceof ClassCastException mismatch ? mismatch : toException(thrown);
  }

  JavaScriptException toException(Object thrown) {
    return exceptionOf(helper("describeError", thrown).array(0));
  }

  private static JavaScriptException exceptionOf(Args facts) {
    Throwable cause = facts.isNullish(4) ? null : exceptionOf(facts.array(4));
    if (!facts.isNullish(5)) {
      cause = (Throwable) facts.handle(5, JavaObjects.Held.class).value();
    }
    return new JavaScriptException(
        facts.string(0), facts.string(1), facts.stringOrNull(2), facts.string(3), cause);
  }
}
