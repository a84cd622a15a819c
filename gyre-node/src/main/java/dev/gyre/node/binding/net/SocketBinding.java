package dev.gyre.node.binding.net;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TcpSocket;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Making connections, and what only TCP sockets have. */
public final class SocketBinding implements Binding {
  private final NodeInstance node;

  public SocketBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("connectTcp", this::connectTcp);
    exports.function("connectUnix", this::connectUnix);
    exports.action("reset", this::reset);
    exports.action("setNoDelay", args -> adjust(args, socket -> socket.setNoDelay(args.bool(1))));
    exports.action("setKeepAlive", SocketBinding::setKeepAlive);
    exports.function("localAddress", args -> address(args, TcpSocket::localAddress));
    exports.function("remoteAddress", args -> address(args, TcpSocket::remoteAddress));
    exports.function("formatAddress", args -> Addresses.format(args.bytes(0)));
  }

  private TcpSocket connectTcp(Args args) {
    InetAddress host = Addresses.parse(args.string(0), "connect");
    InetSocketAddress peer = new InetSocketAddress(host, args.int32(1));
    Addresses.permitted(node, Permission.CONNECT, peer);
    JsFunction done = args.callback(4);
    InetSocketAddress local = localEnd(args, host);
    TcpSocket socket = TcpSocket.create(node.loop());
    try {
      if (local != null) {
        socket.bind(local);
      }
    } catch (SystemException failure) {
      socket.close();
      throw failure;
    }
    return socket.connect(peer, (error, nothing) -> done.call(error));
  }

  /** Null if the system may choose. Taking a particular port needs the right to listen on it. */
  private @Nullable InetSocketAddress localEnd(Args args, InetAddress peer) {
    if (args.isNullish(2) && args.isNullish(3)) {
      return null;
    }
    String any = peer instanceof Inet4Address ? "0.0.0.0" : "::";
    InetAddress host = Addresses.parse(args.isNullish(2) ? any : args.string(2), "bind");
    return args.isNullish(3)
        ? new InetSocketAddress(host, 0)
        : Addresses.permitted(node, Permission.LISTEN, new InetSocketAddress(host, args.int32(3)));
  }

  private Pipe connectUnix(Args args) {
    String path = Addresses.permitted(node, Permission.CONNECT, args.string(0));
    JsFunction done = args.callback(1);
    return Pipe.create(node.loop()).connect(path, (error, nothing) -> done.call(error));
  }

  private static void setKeepAlive(Args args) {
    adjust(args, socket -> socket.setKeepAlive(args.bool(1), Duration.ofSeconds(args.int32(2))));
  }

  private static void adjust(Args args, Consumer<TcpSocket> change) {
    ask(
        args,
        socket -> {
          change.accept(socket);
          return socket;
        });
  }

  private static @Nullable Object address(Args args, Function<TcpSocket, InetSocketAddress> side) {
    return ask(args, socket -> Addresses.describe(side.apply(socket), args.bool(1)));
  }

  /** As in Node, a stream that is no TCP socket, or is no longer connected, just has no answer. */
  private static @Nullable Object ask(Args args, Function<TcpSocket, Object> question) {
    try {
      return args.handle(0, StreamHandle.class) instanceof TcpSocket socket && !socket.isClosing()
          ? question.apply(socket)
          : null;
    } catch (SystemException refused) {
      return null;
    }
  }

  private void reset(Args args) {
    TcpSocket socket = args.handle(0, TcpSocket.class);
    socket.reset(args.callback(1));
    node.listeners().release(socket);
  }
}
