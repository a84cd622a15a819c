package dev.gyre.loop.control;

import static dev.gyre.loop.turn.EventLoopImpl.coreOf;

import dev.gyre.loop.AsyncFiles;
import dev.gyre.loop.BindOption;
import dev.gyre.loop.Callback;
import dev.gyre.loop.Command;
import dev.gyre.loop.Descriptors;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.FileEvent;
import dev.gyre.loop.FileWatcher;
import dev.gyre.loop.Machinery;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.PipeServer;
import dev.gyre.loop.Profile;
import dev.gyre.loop.Request;
import dev.gyre.loop.Signal;
import dev.gyre.loop.SignalHandle;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.Terminal;
import dev.gyre.loop.TlsOptions;
import dev.gyre.loop.TlsServer;
import dev.gyre.loop.TlsSocket;
import dev.gyre.loop.UdpSocket;
import dev.gyre.loop.dns.HostNamesImpl;
import dev.gyre.loop.files.AsyncFilesImpl;
import dev.gyre.loop.files.FileWatcherImpl;
import dev.gyre.loop.processes.CommandImpl;
import dev.gyre.loop.processes.SignalHandleImpl;
import dev.gyre.loop.processes.SignalWatches;
import dev.gyre.loop.streams.PipeImpl;
import dev.gyre.loop.streams.PipeServerImpl;
import dev.gyre.loop.streams.TcpServerImpl;
import dev.gyre.loop.streams.TcpSocketImpl;
import dev.gyre.loop.streams.TerminalImpl;
import dev.gyre.loop.tls.TlsServerImpl;
import dev.gyre.loop.tls.TlsSocketImpl;
import dev.gyre.loop.turn.EventLoopImpl;
import dev.gyre.loop.udp.UdpSocketImpl;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Leads each static method of the public API to the package that does its work. */
public final class Assembly implements Machinery {
  /** For the service loader. */
  public Assembly() {}

  @Override
  public EventLoop createLoop(Profile profile, @Nullable String backend, int poolSize) {
    return new EventLoopImpl(Backends.open(backend, poolSize), profile);
  }

  @Override
  public TcpServer listenTcp(
      EventLoop loop,
      InetSocketAddress address,
      int backlog,
      Set<BindOption> options,
      Consumer<TcpSocket> onConnection) {
    return TcpServerImpl.listen(coreOf(loop), address, backlog, options, onConnection);
  }

  @Override
  public TcpServer openTcpServer(
      EventLoop loop, int descriptor, int backlog, Consumer<TcpSocket> onConnection) {
    return TcpServerImpl.open(coreOf(loop), descriptor, backlog, onConnection);
  }

  @Override
  public TcpSocket createTcpSocket(EventLoop loop) {
    return TcpSocketImpl.create(coreOf(loop));
  }

  @Override
  public TcpSocket openTcpSocket(EventLoop loop, int descriptor) {
    return TcpSocketImpl.open(coreOf(loop), descriptor);
  }

  @Override
  public Pipe createPipe(EventLoop loop) {
    return PipeImpl.create(coreOf(loop));
  }

  @Override
  public Pipe openPipe(EventLoop loop, int descriptor) {
    return PipeImpl.open(coreOf(loop), descriptor);
  }

  @Override
  public Pipe pipeOver(EventLoop loop, @Nullable InputStream in, @Nullable OutputStream out) {
    return PipeImpl.over(coreOf(loop), in, out);
  }

  @Override
  public PipeServer listenPipe(
      EventLoop loop, String path, int backlog, Consumer<Pipe> onConnection) {
    return PipeServerImpl.listen(coreOf(loop), path, backlog, onConnection);
  }

  @Override
  public PipeServer openPipeServer(
      EventLoop loop, int descriptor, int backlog, Consumer<Pipe> onConnection) {
    return PipeServerImpl.open(coreOf(loop), descriptor, backlog, onConnection);
  }

  @Override
  public Terminal openTerminal(EventLoop loop, int descriptor) {
    return TerminalImpl.open(coreOf(loop), descriptor);
  }

  @Override
  public TlsServer listenTls(
      EventLoop loop,
      InetSocketAddress address,
      int backlog,
      Set<BindOption> bindOptions,
      TlsOptions options,
      Consumer<TlsSocket> onConnection) {
    return TlsServerImpl.listen(coreOf(loop), address, backlog, bindOptions, options, onConnection);
  }

  @Override
  public TlsSocket createTlsSocket(EventLoop loop, TlsOptions options) {
    return TlsSocketImpl.create(coreOf(loop), options);
  }

  @Override
  public UdpSocket createUdpSocket(EventLoop loop, StandardProtocolFamily family) {
    return UdpSocketImpl.create(coreOf(loop), family);
  }

  @Override
  public UdpSocket openUdpSocket(EventLoop loop, int descriptor) {
    return UdpSocketImpl.open(coreOf(loop), descriptor);
  }

  @Override
  public Request lookup(EventLoop loop, String host, Callback<List<InetAddress>> done) {
    return HostNamesImpl.lookup(coreOf(loop), host, done);
  }

  @Override
  public Request reverseLookup(EventLoop loop, InetAddress address, Callback<String> done) {
    return HostNamesImpl.reverseLookup(coreOf(loop), address, done);
  }

  @Override
  public AsyncFiles files(EventLoop loop) {
    return AsyncFilesImpl.of(coreOf(loop));
  }

  @Override
  public FileWatcher watchFile(EventLoop loop, String path, Consumer<FileEvent> listener) {
    return FileWatcherImpl.watch(coreOf(loop), path, listener);
  }

  @Override
  public Command command(String program, String... arguments) {
    return CommandImpl.of(program, arguments);
  }

  @Override
  public SignalHandle watchSignal(EventLoop loop, Signal signal, Runnable callback) {
    return SignalHandleImpl.watch(coreOf(loop), signal, callback);
  }

  @Override
  public Descriptors.Kind kindOf(EventLoop loop, int descriptor) {
    return coreOf(loop).network("kindOf").kindOf(descriptor);
  }

  @Override
  public Descriptors.Pair socketPair(EventLoop loop) {
    return coreOf(loop).network("socketPair").socketPair();
  }

  @Override
  public void closeDescriptor(EventLoop loop, int descriptor) {
    coreOf(loop).adopting(descriptor).closeDescriptor(descriptor);
  }

  @Override
  public void sendSignal(EventLoop loop, Signal signal, long pid) {
    SignalWatches.send(coreOf(loop), signal, pid);
  }
}
