package dev.gyre.loop;

import java.util.function.Consumer;

/** Listens on a Unix domain socket. Use it only on the loop's thread. */
public interface PipeServer extends StreamServer {

  /**
   * Starts listening. Closing the server removes the socket's file. A path that starts with NUL is
   * in Linux's abstract namespace, and has no file. {@code onConnection} runs in poll.
   *
   * @throws SystemException such as {@code EADDRINUSE} if the file exists
   */
  static PipeServer listen(EventLoop loop, String path, Consumer<Pipe> onConnection) {
    return listen(loop, path, DEFAULT_BACKLOG, onConnection);
  }

  /** As the shorter form, with how many connections may wait (there, 511). */
  static PipeServer listen(EventLoop loop, String path, int backlog, Consumer<Pipe> onConnection) {
    return Installed.MACHINERY.listenPipe(loop, path, backlog, onConnection);
  }

  /**
   * Takes over a bound socket's descriptor, and listens on it. Its file is left in place.
   *
   * @throws SystemException if it cannot listen, or {@code ENOTSUP} on the NIO backend
   */
  static PipeServer open(EventLoop loop, int descriptor, int backlog, Consumer<Pipe> onConnection) {
    return Installed.MACHINERY.openPipeServer(loop, descriptor, backlog, onConnection);
  }

  /**
   * The path being listened on.
   *
   * @throws SystemException {@code EBADF} once closed
   */
  String path();
}
