package dev.gyre.loop;

import org.jspecify.annotations.Nullable;

/**
 * A failed operation on a file, socket or process. Its message reads as in Node: {@code ENOENT: no
 * such file or directory, open 'a.txt'}.
 */
public final class SystemException extends RuntimeException {
  /** What went wrong. */
  private final ErrorCode code;

  /** The operation that failed. */
  private final String syscall;

  /** Its first path, if it had one. */
  private final @Nullable String path;

  /** Its second path, if it had one. */
  private final @Nullable String destination;

  /** A failure that concerns no path. */
  public SystemException(ErrorCode code, String syscall) {
    this(code, syscall, null, null);
  }

  /** A failure that concerns one path, or two. */
  public SystemException(
      ErrorCode code, String syscall, @Nullable String path, @Nullable String destination) {
    this(code, syscall, path, destination, null);
  }

  /** A failure that has an explanation of its own, such as a refused certificate. */
  public SystemException(ErrorCode code, String syscall, Throwable cause) {
    this(code, syscall, null, null, cause);
  }

  private SystemException(
      ErrorCode code,
      String syscall,
      @Nullable String path,
      @Nullable String destination,
      @Nullable Throwable cause) {
    // These are results more than bugs, and a backend's frames would tell the reader nothing.
    super(null, cause, /* enableSuppression= */ true, /* writableStackTrace= */ false);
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
    Throwable cause = getCause();
    return code
        + ": "
        + code.description()
        + ", "
        + syscall
        + (path == null ? "" : " '" + path + "'")
        + (destination == null ? "" : " -> '" + destination + "'")
        + (cause == null ? "" : ": " + cause.getMessage());
  }
}
