package dev.gyre.node.runtime;

import java.io.InputStream;
import java.nio.ByteBuffer;

/** A program's standard streams. */
public interface Stdio {
  /** The streams of the JVM's process. */
  static Stdio ofProcess() {
    return new ProcessStdio();
  }

  /**
   * Writes every byte to descriptor 1 or 2 before it returns.
   *
   * @throws dev.gyre.loop.SystemException if the stream is closed or full
   */
  void write(int fd, ByteBuffer bytes);

  default InputStream input() {
    return InputStream.nullInputStream();
  }

  /** Whether these are the real descriptors 0 to 2, which a binding may then use directly. */
  default boolean isProcess() {
    return false;
  }

  default boolean isTerminal(int fd) {
    return false;
  }
}
