package dev.gyre.engine.v8;

import dev.gyre.engine.Args;
import dev.gyre.engine.SourceLocation;

/** What a script threw, on its way through Java. */
final class ScriptException extends RuntimeException {
  final Object value;
  final SourceLocation place;

  /** Takes the value, V8's words for it, and where it was thrown. */
  ScriptException(Args report) {
    super(
        report.string(1).replaceFirst("^Uncaught ", ""),
        null,
        /* enableSuppression= */ false,
        /* writableStackTrace= */ false);
    value = report.value(0);
    place = toLocation(report.array(2));
  }

  static SourceLocation toLocation(Args parts) {
    return new SourceLocation(parts.string(0), parts.int32(1), parts.int32(2), parts.string(3));
  }
}
