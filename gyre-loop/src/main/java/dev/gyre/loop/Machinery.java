package dev.gyre.loop;

import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the static methods of this package are done by. It is a service, so that this package
 * depends on none of those that implement it. Not for users: it changes without notice.
 */
public interface Machinery {
  /** What a {@link Promise} needs of its loop. */
  interface Promises {
    void checkOwner(String method);

    void checkOpen(String method);

    /** Queues a microtask, with neither of those checks. */
    void queueJob(Runnable job);

    /** Keeps the loop alive until {@link #requestFinished}. */
    void requestStarted();

    void requestFinished();

    /** Notes a rejection that has no handler. Run the result when it gets one. */
    Runnable rejected(Throwable reason);

    void onUnhandledRejection(Consumer<Throwable> listener);

    void onRejectionHandled(Consumer<Throwable> listener);
  }

  EventLoop createLoop(Profile profile, @Nullable String backend, int poolSize);

  TcpServer listenTcp(
      EventLoop loop,
      InetSocketAddress address,
      int backlog,
      Set<BindOption> options,
      Consumer<TcpSocket> onConnection);

  TcpServer openTcpServer(
      EventLoop loop, int descriptor, int backlog, Consumer<TcpSocket> onConnection);

  TcpSocket createTcpSocket(EventLoop loop);

  TcpSocket openTcpSocket(EventLoop loop, int descriptor);

  Pipe createPipe(EventLoop loop);

  Pipe openPipe(EventLoop loop, int descriptor);

  Pipe pipeOver(EventLoop loop, @Nullable InputStream in, @Nullable OutputStream out);

  PipeServer listenPipe(EventLoop loop, String path, int backlog, Consumer<Pipe> onConnection);

  PipeServer openPipeServer(
      EventLoop loop, int descriptor, int backlog, Consumer<Pipe> onConnection);

  Terminal openTerminal(EventLoop loop, int descriptor);

  TlsServer listenTls(
      EventLoop loop,
      InetSocketAddress address,
      int backlog,
      Set<BindOption> bindOptions,
      TlsOptions options,
      Consumer<TlsSocket> onConnection);

  TlsSocket createTlsSocket(EventLoop loop, TlsOptions options);

  UdpSocket createUdpSocket(EventLoop loop, StandardProtocolFamily family);

  UdpSocket openUdpSocket(EventLoop loop, int descriptor);

  Request lookup(EventLoop loop, String host, Callback<List<InetAddress>> done);

  Request reverseLookup(EventLoop loop, InetAddress address, Callback<String> done);

  AsyncFiles files(EventLoop loop);

  FileWatcher watchFile(EventLoop loop, String path, Consumer<FileEvent> listener);

  Command command(String program, String... arguments);

  SignalHandle watchSignal(EventLoop loop, Signal signal, Runnable callback);

  Descriptors.Kind kindOf(EventLoop loop, int descriptor);

  Descriptors.Pair socketPair(EventLoop loop);

  void closeDescriptor(EventLoop loop, int descriptor);

  void sendSignal(EventLoop loop, Signal signal, long pid);
}
