package dev.gyre.engine.v8;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.NodeError;
import dev.gyre.engine.Weighty;
import java.lang.ref.Cleaner;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The memory of a buffer while it belongs to no program. It can become a buffer in any. */
final class Memory implements Weighty {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final long MOST_BYTES_UNCOLLECTED = 512L << 20;
  private static final AtomicLong bytesSinceCollection = new AtomicLong();

  /** Becomes a buffer on the wire. It refers to its owner, which must last until then. */
  record Adopted(long address, Memory owner) {}

  private final long address;
  private final long bytes;
  private final boolean shared;
  private final Lending lender;
  private volatile boolean taken;

  private Memory(Lending lender, long address, long bytes, boolean shared) {
    this.lender = lender;
    this.bytes = bytes;
    this.address = address;
    this.shared = shared;
    if (shared) {
      lender.holds.add(CLEANER, this, freeing(address));
    } else {
      freeAfter(this, address);
    }
  }

  /** Frees a hold on memory once {@code user} is unreachable. */
  static void freeAfter(Object user, long address) {
    CLEANER.register(user, freeing(address));
  }

  private static Runnable freeing(long address) {
    return () -> Request.FREE_MEMORY.send(0, address);
  }

  static Map<String, Object> functions(V8Engine engine) {
    Exports exports = new Exports();
    exports.function("detach", args -> take(engine, args, /* shared= */ false));
    exports.function("share", args -> take(engine, args, /* shared= */ true));
    exports.function(
        "adopt",
        args -> args.handle(0, Object.class) instanceof Memory it ? it.adopt(engine) : null);
    return exports.members();
  }

  private static Memory take(V8Engine engine, Args args, boolean shared) {
    Reference given = ((V8Args) args).buffer(0);
    collectIfMuchIsHeld(engine, given.length);
    int buffer = given.ref;
    long address = Request.HOLD_MEMORY.send(engine.world, buffer, shared ? 0 : 1, 0);
    if (address == 0) {
      throw new NodeError(NodeError.Type.TYPE_ERROR, "This ArrayBuffer cannot be transferred");
    }
    return new Memory(engine.memoryLimit.lending, address, given.length, shared);
  }

  /** Java's collector sees only a small object, and would let gigabytes wait behind it. */
  private static void collectIfMuchIsHeld(V8Engine engine, long moreBytes) {
    if (bytesSinceCollection.addAndGet(moreBytes) > MOST_BYTES_UNCOLLECTED) {
      bytesSinceCollection.set(0);
      engine.collectGarbage();
      System.gc();
    }
  }

  /** The buffer takes unshared memory away, so that it does not wait for Java's collector. */
  private synchronized Adopted adopt(V8Engine engine) {
    if (taken) {
      throw new IllegalStateException("Transferred memory can be adopted only once");
    }
    taken = !shared;
    bytesSinceCollection.addAndGet(shared ? 0 : -bytes);
    engine.ledger.note(bytes);
    if (shared) {
      lender.noteBorrower(engine.memoryLimit.lending);
    }
    return new Adopted(address, this);
  }

  /** Shared memory still counts for the world that made it. */
  @Override
  public long heldBytes() {
    return shared || taken ? 0 : bytes;
  }
}
