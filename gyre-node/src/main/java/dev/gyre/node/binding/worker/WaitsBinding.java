package dev.gyre.node.binding.worker;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.nio.ByteBuffer;
import java.util.List;

/** {@code Atomics.wait} and {@code notify} in a simulation, where one thread runs at a time. */
public final class WaitsBinding implements Binding {
  /** A thread that waits on the memory that starts at {@code cell}. */
  static final class Waiter {
    private final ByteBuffer cell;
    private boolean isNotified;

    private Waiter(ByteBuffer cell) {
      this.cell = cell;
    }

    /** Engines give memory no name, so this changes a byte for a moment, and looks for it here. */
    private boolean waitsOn(ByteBuffer other) {
      byte ours = cell.get(cell.position());
      byte theirs = other.get(other.position());
      other.put(other.position(), (byte) ~theirs);
      boolean isSame = cell.get(cell.position()) != ours;
      other.put(other.position(), theirs);
      return isSame;
    }
  }

  private final SimulatedThread thread;

  public WaitsBinding(NodeInstance node) {
    thread = requireNonNull(node.options().simulatedThread());
  }

  @Override
  public void define(Exports exports) {
    exports.action("beforeAccess", args -> thread.beforeSharedAccess());
    exports.function("wait", args -> await(waiters(args), args.bytes(1), args.number(2)));
    exports.function("notify", args -> wake(waiters(args), args.bytes(1), args.number(2)));
  }

  private boolean await(List<Waiter> waiters, ByteBuffer cell, double mostMillis) {
    Waiter waiter = new Waiter(cell);
    waiters.add(waiter);
    try {
      return thread.await(() -> waiter.isNotified, mostMillis);
    } finally {
      waiters.remove(waiter);
    }
  }

  private static int wake(List<Waiter> waiters, ByteBuffer cell, double most) {
    int woken = 0;
    for (Waiter waiter : waiters) {
      if (woken < most && !waiter.isNotified && waiter.waitsOn(cell)) {
        waiter.isNotified = true;
        woken++;
      }
    }
    return woken;
  }

  private static List<Waiter> waiters(Args args) {
    return args.handle(0, Family.class).simulatedWaiters;
  }
}
