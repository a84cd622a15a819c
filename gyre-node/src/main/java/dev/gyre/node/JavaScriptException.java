package dev.gyre.node;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a script threw, or what its promise was rejected with. The stack trace is the script's. The
 * cause is the error's {@code cause}, or the exception of the Java method that it came from.
 */
public final class JavaScriptException extends RuntimeException {
  private static final Pattern FRAME =
      Pattern.compile("(?m)^ +at (?:([^(\n]*) \\()?(.*):(\\d{1,9}):\\d+\\)?$");

  private final String name;
  private final @Nullable String code;
  private final String javaScriptStack;

  JavaScriptException(
      String name, String message, @Nullable String code, String stack, @Nullable Throwable cause) {
    super(message, cause);
    this.name = name;
    this.code = code;
    this.javaScriptStack = stack;
    setStackTrace(framesOf(stack));
  }

  private static StackTraceElement[] framesOf(String stack) {
    List<StackTraceElement> frames = new ArrayList<>();
    for (Matcher frame = FRAME.matcher(stack); frame.find(); ) {
      String function = Objects.requireNonNullElse(frame.group(1), "<anonymous>");
      int line = Integer.parseInt(frame.group(3));
      frames.add(new StackTraceElement("<js>", function, frame.group(2), line));
    }
    return frames.toArray(StackTraceElement[]::new);
  }

  /** Such as {@code "TypeError"}; {@code "Error"} if what was thrown has no name. */
  public String name() {
    return name;
  }

  /** The error's {@code code}, such as {@code "ENOENT"}, or null if it has none. */
  public @Nullable String code() {
    return code;
  }

  /** The error's {@code stack} as JavaScript wrote it; empty if it has none. */
  public String javaScriptStack() {
    return javaScriptStack;
  }

  @Override
  @SuppressWarnings("OverrideThrowableToString") // getMessage() is the script's own, unchanged.
  public String toString() {
    String label = code == null ? name : name + " [" + code + "]";
    return getClass().getName() + ": " + label + ": " + getMessage();
  }
}
