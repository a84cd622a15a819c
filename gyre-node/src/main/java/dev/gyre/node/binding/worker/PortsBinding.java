package dev.gyre.node.binding.worker;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.loop.Handle;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Message ports, within a thread and between threads. */
public final class PortsBinding implements Binding {
  private final NodeInstance node;
  private final Family family;
  private final Set<Port> open = new LinkedHashSet<>();

  public PortsBinding(NodeInstance node) {
    this.node = node;
    this.family =
        node.options().attachment() instanceof WorkerThread worker
            ? worker.family
            : new Family(node.ledger());
    node.onClose(() -> open.forEach(Port::close));
  }

  @Override
  public void define(Exports exports) {
    exports.value("family", family);
    exports.function("pair", args -> Inbox.pair(family.ledger));
    exports.function("subscribe", args -> family.subscribe(args.string(0)));
    exports.function("inboxOfThread", args -> family.inboxOfThread(args.int32(0)));
    exports.action("postToThread", args -> family.postToThread(args.int32(0), parcel(args, 1)));
    exports.function("open", this::open);
    exports.function("post", args -> port(args).send(parcel(args, 1)) ? null : "TARGET_INSIDE");
    exports.function("receive", args -> receive(port(args)));
    exports.function("deliverNext", args -> port(args).deliverNext());
    exports.action("setReceiving", args -> port(args).setReceiving(args.bool(1)));
    exports.action("setReferenced", args -> setReferenced(port(args).handle, args.bool(1)));
    exports.function("hasRef", args -> port(args).handle.hasRef());
    exports.action("close", args -> port(args).close());
    exports.function("release", args -> port(args).release());
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return function.equals("deliverNext");
  }

  private Port open(Args args) {
    JsFunction onParcel = args.listener(1);
    JsFunction onClosed = args.callback(2);
    Port port =
        new Port(
            node,
            args.handle(0, Inbox.class),
            onParcel,
            closed -> {
              open.remove(closed);
              onParcel.release();
              onClosed.call();
            });
    open.add(port);
    return port;
  }

  /** The bytes at {@code index}, and the attachments after them. */
  static Parcel parcel(Args args, int index) {
    Args handles = args.array(index + 1);
    List<Object> attachments = new ArrayList<>();
    for (int i = 0; i < handles.count(); i++) {
      attachments.add(handles.handle(i, Object.class));
    }
    return new Parcel(args.bytes(index), attachments);
  }

  private @Nullable Object receive(Port port) {
    SimulatedThread simulated = node.options().simulatedThread();
    if (simulated != null) {
      simulated.beforeSharedAccess();
    }
    Parcel parcel = port.take(/* wantsMessages= */ true);
    return parcel == null ? null : parcel.toJs();
  }

  static void setReferenced(Handle handle, boolean referenced) {
    if (referenced) {
      handle.ref();
    } else {
      handle.unref();
    }
  }

  private static Port port(Args args) {
    return args.handle(0, Port.class);
  }
}
