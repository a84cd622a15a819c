package dev.gyre.loop;

import dev.gyre.loop.spi.StreamEndpoint;

/** A terminal. Writes to it block until they are taken. Use it only on the loop's thread. */
public final class Terminal extends StreamHandle {
  /**
   * The size of a terminal's window, in characters.
   *
   * @param columns its width
   * @param rows its height
   */
  public record Size(int columns, int rows) {}

  private Terminal(Loop loop, StreamEndpoint endpoint) {
    super(loop);
    attach(endpoint);
    open();
  }

  /**
   * Takes over a terminal's descriptor. Closing the handle closes it, unless it is 0, 1 or 2.
   *
   * @throws SystemException {@code ENOTTY} if it is no terminal, and always on the NIO backend
   */
  public static Terminal open(EventLoop loop, int descriptor) {
    if (Descriptors.kindOf(loop, descriptor) != Descriptors.Kind.TERMINAL) {
      throw new SystemException(ErrorCode.ENOTTY, "open");
    }
    return new Terminal(loop.core, loop.core.adopting(descriptor).adoptStream(descriptor));
  }

  /**
   * In raw mode each key arrives at once, unechoed, and Ctrl-C is a byte rather than a signal.
   * Closing the handle, or the end of the JVM, puts the terminal back as it was.
   *
   * @throws SystemException if the terminal has gone
   */
  public void setRawMode(boolean raw) {
    checkUsable("setRawMode");
    connection("setRawMode").setRawMode(raw);
  }

  /**
   * Asks for the window's size.
   *
   * @throws SystemException if the terminal has gone
   */
  public Size size() {
    checkUsable("size");
    return connection("getWindowSize").windowSize();
  }
}
