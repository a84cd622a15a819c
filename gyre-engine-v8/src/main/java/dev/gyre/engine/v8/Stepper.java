package dev.gyre.engine.v8;

import dev.gyre.engine.DebugTarget;
import dev.gyre.engine.Probe.Place;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows a program for a trace, as a debugger would. It pauses once in each callback, in the first
 * function that is not built in, and leaves statements to {@link StatementMarks}.
 */
final class Stepper {
  /** V8 describes every variable in reach at each, so this many take some seconds. */
  private static final int MOST_PAUSES = 10_000;

  // V8 writes members in a fixed order, and a quotation mark inside a string is always escaped.
  private static final Pattern FUNCTION =
      Pattern.compile("\"functionLocation\":\\{[^}]*\"lineNumber\":(\\d+),\"columnNumber\":(\\d+)");

  private final V8Engine engine;
  private final DebugTarget.Session session;
  private @Nullable Consumer<Place> onFunction;
  private @Nullable StatementMarks marks;
  private boolean awaitsFunction;
  private int pauses;
  private String answer = "";

  Stepper(V8Engine engine) {
    this.engine = engine;
    session = engine.debugTarget.connect(this::hear, /* hearsMarks= */ true);
    call("enable", "\"maxScriptsCacheSize\":0");
    call("setBlackboxPatterns", "\"patterns\":[\"^(node|wasm):\"],\"skipAnonymous\":true");
  }

  void onFunction(Consumer<Place> listener) {
    onFunction = listener;
  }

  void onStatement(Consumer<Place> listener) {
    marks = new StatementMarks(this::call, engine.probe::innermost, listener);
  }

  boolean callbackStarts() {
    if (pauses >= MOST_PAUSES) {
      session.close();
      return false;
    }
    if (marks != null) {
      marks.restore();
    }
    if (onFunction != null && !awaitsFunction) {
      awaitsFunction = true;
      session.pauseAtNextCall();
    }
    return true;
  }

  private String call(String method, String parameters) {
    session.send(
        "{\"id\":1,\"method\":\"Debugger." + method + "\",\"params\":{" + parameters + "}}");
    return answer;
  }

  private void hear(String message) {
    if (message.startsWith("{\"id\"")) {
      answer = message;
    } else if (message.startsWith("{\"method\":\"Debugger.paused\"")) {
      paused(FUNCTION.matcher(message));
    } else if (marks != null && message.startsWith("{\"method\":\"Debugger.scriptParsed\"")) {
      marks.scriptParsed(message);
    } else if (marks != null && !message.startsWith("{")) {
      engine.microtasks.catchUp();
      marks.reached(Integer.parseInt(message));
    }
  }

  private void paused(Matcher function) {
    Place at = awaitsFunction && function.find() ? engine.probe.innermost() : null;
    awaitsFunction = false;
    pauses++;
    if (onFunction != null && at != null) {
      int line = Integer.parseInt(function.group(1)) + 1;
      int column = Integer.parseInt(function.group(2)) + 1;
      onFunction.accept(new Place(at.function(), at.file(), line, column));
    }
  }
}
