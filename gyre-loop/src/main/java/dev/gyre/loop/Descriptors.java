package dev.gyre.loop;

/**
 * The system's descriptors, for what is shared with other processes. Call on the loop's thread. The
 * NIO backend has no descriptors: it knows no kind, and refuses the rest with {@code ENOTSUP}.
 */
public final class Descriptors {
  /** What a descriptor refers to, which says how to open it. */
  public enum Kind {
    /** For {@link TcpSocket#open} or {@link TcpServer#open}. */
    TCP,
    /** For {@link UdpSocket#open}. */
    UDP,
    /** A pipe or Unix stream socket, for {@link Pipe#open} or {@link PipeServer#open}. */
    PIPE,
    /** For {@link Terminal#open}. */
    TERMINAL,
    /** A regular file, or a device that is no terminal. */
    FILE,
    /** Anything else, or not open. */
    UNKNOWN
  }

  /**
   * Two Unix sockets connected to each other.
   *
   * @param first one end
   * @param second the other end
   */
  public record Pair(int first, int second) {}

  private Descriptors() {}

  /** Finds out what a descriptor refers to. */
  public static Kind kindOf(EventLoop loop, int descriptor) {
    return Installed.MACHINERY.kindOf(loop, descriptor);
  }

  /**
   * Makes a connected pair, which the caller must open as pipes or close.
   *
   * @throws SystemException if that fails
   */
  public static Pair socketPair(EventLoop loop) {
    return Installed.MACHINERY.socketPair(loop);
  }

  /**
   * Closes a descriptor that no handle has taken over.
   *
   * @throws SystemException if it is not open
   */
  public static void close(EventLoop loop, int descriptor) {
    Installed.MACHINERY.closeDescriptor(loop, descriptor);
  }
}
