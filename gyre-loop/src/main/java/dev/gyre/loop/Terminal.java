package dev.gyre.loop;

/** A terminal. Writes to it block until they are taken. Use it only on the loop's thread. */
public interface Terminal extends StreamHandle {

  /**
   * The size of a terminal's window, in characters.
   *
   * @param columns its width
   * @param rows its height
   */
  record Size(int columns, int rows) {}

  /**
   * Takes over a terminal's descriptor. Closing the handle closes it, unless it is 0, 1 or 2.
   *
   * @throws SystemException {@code ENOTTY} if it is no terminal, and always on the NIO backend
   */
  static Terminal open(EventLoop loop, int descriptor) {
    return Installed.MACHINERY.openTerminal(loop, descriptor);
  }

  /**
   * In raw mode each key arrives at once, unechoed, and Ctrl-C is a byte rather than a signal.
   * Closing the handle, or the end of the JVM, puts the terminal back as it was.
   *
   * @throws SystemException if the terminal has gone
   */
  void setRawMode(boolean raw);

  /**
   * Asks for the window's size.
   *
   * @throws SystemException if the terminal has gone
   */
  Size size();
}
