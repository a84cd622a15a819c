package dev.gyre.loop.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.io.IOException;
import java.net.PortUnreachableException;
import java.nio.channels.AlreadyConnectedException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NotYetConnectedException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Recovers an error code from an exception of the JDK, which keeps only the system's words. */
final class SocketErrors {
  /** Where the C library's wording differs from {@link ErrorCode#description}. */
  private static final Map<String, ErrorCode> WORDINGS =
      Map.of(
          "connection reset", ErrorCode.ECONNRESET,
          "assign requested address", ErrorCode.EADDRNOTAVAIL,
          "no route to host", ErrorCode.EHOSTUNREACH,
          "endpoint is not connected", ErrorCode.ENOTCONN,
          "path too long", ErrorCode.EINVAL,
          "stream closed", ErrorCode.EPIPE,
          "too many open files in system", ErrorCode.ENFILE,
          "protocol family unavailable", ErrorCode.EAFNOSUPPORT,
          "bad file descriptor", ErrorCode.EBADF,
          "input/output error", ErrorCode.EIO);

  /** An operation on a channel. */
  interface Action<T extends @Nullable Object> {
    T perform() throws IOException;
  }

  private SocketErrors() {}

  static <T extends @Nullable Object> T attempt(String syscall, Action<T> action) {
    try {
      return action.perform();
    } catch (IOException
        | IllegalArgumentException
        | IllegalStateException
        | UnsupportedOperationException e) {
      throw translate(e, syscall);
    }
  }

  static SystemException translate(Exception exception, String syscall) {
    SystemException error = new SystemException(codeOf(exception), syscall);
    error.addSuppressed(exception);
    return error;
  }

  private static ErrorCode codeOf(Exception exception) {
    if (exception instanceof PortUnreachableException) {
      return ErrorCode.ECONNREFUSED;
    } else if (exception instanceof UnsupportedOperationException) {
      return ErrorCode.ENOTSUP;
    } else if (exception instanceof AlreadyConnectedException) {
      return ErrorCode.EISCONN;
    } else if (exception instanceof NotYetConnectedException) {
      return ErrorCode.ENOTCONN;
    } else if (exception instanceof ClosedChannelException) {
      return ErrorCode.EPIPE; // The JDK closes a channel whose connect failed.
    } else if (exception instanceof RuntimeException) {
      return ErrorCode.EINVAL;
    }
    String message = String.valueOf(exception.getMessage()).toLowerCase(Locale.ROOT);
    for (Map.Entry<String, ErrorCode> wording : WORDINGS.entrySet()) {
      if (message.contains(wording.getKey())) {
        return wording.getValue();
      }
    }
    return Arrays.stream(ErrorCode.values())
        .filter(code -> message.startsWith(code.description()))
        .findFirst()
        .orElse(ErrorCode.UNKNOWN);
  }
}
