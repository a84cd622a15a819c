package dev.gyre.node.binding.inspector;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import dev.gyre.engine.DebugTarget;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.node.binding.inspector.server.Pages;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.UUID;

/** The sessions of {@code node:inspector}, and the server for debuggers. */
public final class InspectorBinding implements Binding {
  private static final String PROTOCOL = "devtools-protocol/json/js_protocol.json";

  private record OwnSession(DebugTarget.Session session, JsFunction listener) {}

  private final NodeInstance node;
  private final RemoteDebuggers remote;

  public InspectorBinding(NodeInstance node) {
    this.node = node;
    remote = new RemoteDebuggers(node);
  }

  @Override
  public void define(Exports exports) {
    exports.function("connect", this::connect);
    exports.action("send", args -> own(args).session().send(args.string(1)));
    exports.action(
        "disconnect",
        args -> {
          own(args).listener().release();
          own(args).session().close();
        });
    exports.function("open", this::open);
    exports.function("url", args -> remote.url());
    exports.action("close", args -> remote.close());
    exports.action("waitForDebugger", args -> remote.waitUntilToldToRun());
    exports.action("pauseAtNextCall", args -> remote.pauseAtNextCall());
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return function.equals("send");
  }

  private OwnSession connect(Args args) {
    node.policy().check(Permission.INSPECTOR, "Connect");
    JsFunction listener = args.listener(0);
    node.onClose(listener::release);
    return new OwnSession(node.engine().debugTarget().connect(listener::call), listener);
  }

  private static OwnSession own(Args args) {
    return args.handle(0, OwnSession.class);
  }

  /** Takes the host, the port, and two of {@link Pages}. Gives the port in use. */
  private int open(Args args) {
    String host = args.string(0);
    node.policy().check(Permission.INSPECTOR, host + ":" + args.int32(1));
    if (!host.matches("localhost|[\\d.]+|.*:.*")) {
      node.policy().check(Permission.LOOKUP, host);
    }
    InetSocketAddress address = new InetSocketAddress(host, args.int32(1));
    if (address.isUnresolved()) {
      throw new SystemException(ErrorCode.EADDRNOTAVAIL, "listen");
    } else if (!address.getAddress().isLoopbackAddress()) {
      String numeric = address.getAddress().getHostAddress();
      node.policy().check(Permission.LISTEN, numeric + ":" + address.getPort());
    }
    Path protocol = requireNonNull(node.provider().packages()).resolve(PROTOCOL);
    String id = UUID.randomUUID().toString();
    return remote.open(host, address, new Pages(id, args.string(2), args.string(3), protocol));
  }
}
