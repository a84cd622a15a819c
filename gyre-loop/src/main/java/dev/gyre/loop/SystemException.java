package dev.gyre.loop;

import org.jspecify.annotations.Nullable;

/**
 * A failed operation on a file, socket or process. Its message reads as in Node: {@code ENOENT: no
 * such file or directory, open 'a.txt'}.
 */
public final class SystemException extends RuntimeException {
  private final ErrorCode code;
  private final String syscall;
  private final @Nullable String path;
  private final @Nullable String destination;

  /** A failure that concerns no path. */
  public SystemException(ErrorCode code, String syscall) {
    this(code, syscall, null, null);
  }

  /** A failure that concerns one path, or two. */
  public SystemException(
      ErrorCode code, String syscall, @Nullable String path, @Nullable String destination) {
    // These are results more than bugs, and a backend's frames would tell the reader nothing.
    super(null, null, /* enableSuppression= */ true, /* writableStackTrace= */ false);
    this.code = code;
    this.syscall = syscall;
    this.path = path;
    this.destination = destination;
  }

  /** What went wrong. */
  public ErrorCode code() {
    return code;
  }

  /** The operation that failed, such as {@code "open"}. */
  public String syscall() {
    return syscall;
  }

  /** The path that the operation was given, if any. */
  public @Nullable String path() {
    return path;
  }

  /** The second path of a rename, link or copy. */
  public @Nullable String destination() {
    return destination;
  }

  @Override
  public String getMessage() {
    return code
        + ": "
        + code.description()
        + ", "
        + syscall
        + (path == null ? "" : " '" + path + "'")
        + (destination == null ? "" : " -> '" + destination + "'");
  }
}
