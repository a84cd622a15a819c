package dev.gyre.engine.graal;

import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.GraalJSException.JSStackTraceElement;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.gyre.engine.SourceLocation;
import org.jspecify.annotations.Nullable;

/** Finds the line of the program that an error should point at. */
final class ErrorLocations {
  private static final int DEEPEST_CALLER = 32;

  private ErrorLocations() {}

  static @Nullable SourceLocation of(Object exceptionOrError) {
    Object thrown =
        exceptionOrError instanceof JSObject error ? JSError.getException(error) : exceptionOrError;
    if (!(thrown instanceof GraalJSException exception)) {
      return null;
    }
    SourceLocation parsed = ofSyntaxError(exception);
    return parsed != null ? parsed : firstInProgram(exception.getJSStackTrace());
  }

  static @Nullable SourceLocation ofCaller() {
    return firstInProgram(GraalJSException.getJSStackTrace(null, DEEPEST_CALLER));
  }

  private static @Nullable SourceLocation firstInProgram(JSStackTraceElement[] stack) {
    for (JSStackTraceElement frame : stack) {
      String file = frame.getFileName().toJavaStringUncached();
      if (isProgramFile(file) && frame.getLineNumber() > 0) {
        return new SourceLocation(
            file,
            frame.getLineNumber(),
            frame.getColumnNumber(),
            frame.getLine().toJavaStringUncached());
      }
    }
    return null;
  }

  /** A parser's error has a place in the source but no node, since nothing ran there. */
  private static @Nullable SourceLocation ofSyntaxError(GraalJSException exception) {
    if (exception.getLocation() != null || !exception.hasSourceLocation()) {
      return null;
    }
    try {
      SourceSection section = exception.getSourceLocationInterop();
      int line = section.getStartLine();
      return new SourceLocation(
          section.getSource().getName(),
          line,
          section.getStartColumn(),
          section.getSource().getCharacters(line).toString());
    } catch (UnsupportedMessageException e) {
      throw new IllegalStateException("The location was there a moment ago", e);
    }
  }

  private static boolean isProgramFile(String file) {
    return !file.startsWith("node:") && !file.startsWith("<") && !file.startsWith("eval at ");
  }
}
