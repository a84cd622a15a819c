package dev.gyre.node.binding.net;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.loop.BindOption;
import dev.gyre.loop.Descriptors;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.PipeServer;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.StreamServer;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.spi.AttributeOperation;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.net.InetSocketAddress;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;

/** Listening. Each way to do so ends with a backlog and a callback for connections. */
public final class ServerBinding implements Binding {
  private static final int PERMISSION_BITS = 0777;

  private final NodeInstance node;

  public ServerBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("listenTcp", this::listenTcp);
    exports.function("listenUnix", this::listenUnix);
    exports.function("listenOnDescriptor", this::listenOnDescriptor);
    exports.function("address", ServerBinding::address);
    exports.action("ceasing", args -> announce(args.handle(0, StreamServer.class), false));
  }

  private StreamServer listenTcp(Args args) {
    var asked = new InetSocketAddress(Addresses.parse(args.string(0), "listen"), args.int32(1));
    InetSocketAddress address =
        Addresses.permitted(
            node, Permission.LISTEN, node.policy().addresses().listenAddress(asked));
    Set<BindOption> options = EnumSet.noneOf(BindOption.class);
    if (args.bool(2)) {
      options.add(BindOption.IPV6_ONLY);
    }
    if (args.bool(3)) {
      options.add(BindOption.REUSE_PORT);
    }
    JsFunction accepted = args.listener(5);
    return started(
        TcpServer.listen(node.loop(), address, args.int32(4), options, relay(accepted)), accepted);
  }

  private StreamServer listenUnix(Args args) {
    String path = Addresses.permitted(node, Permission.LISTEN, args.string(0));
    JsFunction accepted = args.listener(3);
    PipeServer server = PipeServer.listen(node.loop(), path, args.int32(2), relay(accepted));
    try {
      if (args.int32(1) != 0) {
        addPermissions(FileTarget.path(node.absolutePath(args.string(0))), args.int32(1));
      }
    } catch (SystemException failure) {
      server.close();
      throw failure;
    }
    return started(server, accepted);
  }

  private void addPermissions(FileTarget file, int bits) {
    FileBackend files = node.backend().files();
    int mode = files.stat(new AttributeOperation.Stat(file)).mode();
    files.changeMode(new AttributeOperation.ChangeMode(file, (mode & PERMISSION_BITS) | bits));
  }

  private StreamServer listenOnDescriptor(Args args) {
    int descriptor = Addresses.permitted(node, args.int32(0));
    int backlog = args.int32(1);
    JsFunction accepted = args.listener(2);
    return started(
        switch (Descriptors.kindOf(node.loop(), descriptor)) {
          case TCP -> TcpServer.open(node.loop(), descriptor, backlog, relay(accepted));
          case PIPE -> PipeServer.open(node.loop(), descriptor, backlog, relay(accepted));
          default -> throw new SystemException(ErrorCode.EINVAL, "listen");
        },
        accepted);
  }

  private static <T extends StreamHandle> Consumer<T> relay(JsFunction accepted) {
    return connection -> accepted.call(connection, connection instanceof Pipe);
  }

  /** As in Node, a program hears nothing of a failed accept. The server tries again by itself. */
  private StreamServer started(StreamServer server, JsFunction accepted) {
    announce(server, true);
    return node.listeners().tie(server, accepted);
  }

  private void announce(StreamServer server, boolean listening) {
    if (server instanceof TcpServer tcp) {
      node.policy().addresses().serverChanged(tcp.localAddress(), listening);
    }
  }

  private static Object address(Args args) {
    StreamServer server = args.handle(0, StreamServer.class);
    return server instanceof TcpServer tcp
        ? Addresses.describe(tcp.localAddress(), /* socketIsIpv6= */ false)
        : ((PipeServer) server).path();
  }
}
