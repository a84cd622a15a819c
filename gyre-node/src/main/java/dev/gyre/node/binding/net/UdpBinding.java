package dev.gyre.node.binding.net;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.loop.BindOption;
import dev.gyre.loop.Descriptors;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.UdpSocket;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** UDP sockets. */
public final class UdpBinding implements Binding {
  private static final BindOption[] BIND_FLAGS = {
    BindOption.REUSE_ADDRESS, BindOption.REUSE_PORT, BindOption.IPV6_ONLY
  };

  private final NodeInstance node;

  public UdpBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("bind", this::bind);
    exports.function("open", this::open);
    exports.action("receive", this::receive);
    exports.action("connect", args -> socket(args).connect(permitted(args, 1, "connect")));
    exports.action("disconnect", args -> socket(args).disconnect());
    exports.function("send", this::send);
    exports.function(
        "localAddress", args -> Addresses.describe(socket(args).localAddress(), args.bool(1)));
    exports.function(
        "remoteAddress", args -> Addresses.describe(socket(args).remoteAddress(), args.bool(1)));
    exports.function("queuedBytes", args -> (double) socket(args).queuedBytes());
    exports.function("queuedSends", args -> socket(args).queuedSends());
    defineOptions(exports);
  }

  private void defineOptions(Exports exports) {
    exports.action("setBroadcast", args -> socket(args).setBroadcast(args.bool(1)));
    exports.action("setTTL", args -> socket(args).setTtl(args.int32(1)));
    exports.action("setMulticastTTL", args -> socket(args).setMulticastTtl(args.int32(1)));
    exports.action("setMulticastLoopback", args -> socket(args).setMulticastLoopback(args.bool(1)));
    exports.action(
        "setMulticastInterface",
        args -> socket(args).setMulticastInterface(Addresses.parse(args.string(1), "setsockopt")));
    exports.action("setMembership", this::setMembership);
    exports.action("setRecvBufferSize", args -> socket(args).setReceiveBufferSize(args.int32(1)));
    exports.action("setSendBufferSize", args -> socket(args).setSendBufferSize(args.int32(1)));
    exports.function("getRecvBufferSize", args -> socket(args).receiveBufferSize());
    exports.function("getSendBufferSize", args -> socket(args).sendBufferSize());
  }

  private static UdpSocket socket(Args args) {
    return args.handle(0, UdpSocket.class);
  }

  /** Reads an address and the port after it. */
  private InetSocketAddress permitted(Args args, int index, String syscall) {
    InetAddress host = Addresses.parse(args.string(index), syscall);
    return Addresses.permitted(
        node, Permission.DATAGRAM, new InetSocketAddress(host, args.int32(index + 1)));
  }

  private UdpSocket bind(Args args) {
    boolean isIpv6 = args.bool(0);
    InetSocketAddress address = permitted(args, 1, "bind");
    BindOption[] options =
        IntStream.range(0, BIND_FLAGS.length)
            .filter(i -> args.bool(3 + i))
            .mapToObj(i -> BIND_FLAGS[i])
            .toArray(BindOption[]::new);
    UdpSocket socket =
        UdpSocket.create(
            node.loop(), isIpv6 ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET);
    try {
      socket.bind(address, options);
    } catch (SystemException failure) {
      socket.close();
      throw failure;
    }
    return socket;
  }

  private UdpSocket open(Args args) {
    int descriptor = Addresses.permitted(node, args.int32(0));
    Descriptors.Kind kind = Descriptors.kindOf(node.loop(), descriptor);
    if (kind != Descriptors.Kind.UDP) {
      throw StreamBinding.unsupported(kind);
    }
    return UdpSocket.open(node.loop(), descriptor);
  }

  private void receive(Args args) {
    UdpSocket socket = socket(args);
    boolean isIpv6 = args.bool(1);
    JsFunction heard = args.listener(2);
    node.listeners().tie(socket, heard);
    socket.onError(error -> heard.call(error));
    socket.receive((data, sender) -> heard.call(null, data, Addresses.describe(sender, isIpv6)));
  }

  /** Returns whether the datagram went at once. Only if not is the callback used. */
  private boolean send(Args args) {
    InetSocketAddress target = args.isNullish(2) ? null : permitted(args, 2, "send");
    if (socket(args).trySend(args.bytes(1), target)) {
      return true;
    }
    JsFunction done = args.callback(4);
    socket(args).send(args.pin(1, done), target, (error, nothing) -> done.call(error));
    return false;
  }

  private void setMembership(Args args) {
    InetAddress group = Addresses.parse(args.string(2), "setsockopt");
    Addresses.permitted(node, Permission.DATAGRAM, new InetSocketAddress(group, 0));
    if (args.bool(1)) {
      socket(args).joinGroup(group, optional(args, 3), optional(args, 4));
    } else {
      socket(args).leaveGroup(group, optional(args, 3), optional(args, 4));
    }
  }

  private static @Nullable InetAddress optional(Args args, int index) {
    return args.isNullish(index) ? null : Addresses.parse(args.string(index), "setsockopt");
  }
}
