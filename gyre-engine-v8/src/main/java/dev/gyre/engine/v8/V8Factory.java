package dev.gyre.engine.v8;

import dev.gyre.engine.Engine;
import dev.gyre.engine.EngineFactory;
import dev.gyre.engine.EngineOptions;
import dev.gyre.engine.EngineProvider;
import dev.gyre.engine.Feature;
import dev.gyre.engine.Limits;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Gives each engine an isolate. Simulated programs, which come by the thousand, take turns in one.
 */
final class V8Factory implements EngineFactory {
  /** What earlier programs leave in an isolate ends with it. */
  private static final int MOST_USES = 200;

  private static final int YOUNG_SHARES = 4;
  private static final long USUAL_YOUNG_BYTES = 48 << 20;

  /**
   * The layer enforces the limits, and V8's own limit stays out of any one object's reach. A
   * compiler thread that cannot allocate in a full heap would end the process.
   */
  private static final long ROOM_ABOVE_TOTAL = 2L << 30;

  /** An isolate, by the address of its {@code World}. */
  record Isolate(long world, int uses) {}

  final CodeCache code;
  private final EngineProvider provider;
  private final boolean sharesCode;
  private final ArrayDeque<Isolate> idle = new ArrayDeque<>();
  private boolean closed;

  V8Factory(EngineProvider provider, boolean sharesCode) {
    this.provider = provider;
    this.sharesCode = sharesCode;
    this.code = new CodeCache(sharesCode);
  }

  @Override
  public EngineProvider provider() {
    return provider;
  }

  @Override
  public Engine open(Engine.Host host, EngineOptions options) {
    if (options.slowAwait()) {
      throw new IllegalArgumentException("V8 does not support " + Feature.SLOW_AWAIT);
    }
    Isolate isolate = takesTurns(options) ? takeIdle() : null;
    if (isolate == null) {
      isolate = new Isolate(newWorld(options.limits()), 0);
    }
    return new V8Engine(this, isolate, host, options);
  }

  private static long newWorld(Limits limits) {
    long total = limits.totalBytes();
    if (total == 0) {
      long spare = limits.isNone() ? HeadStart.takeWorld() : 0;
      return spare != 0
          ? spare
          : Request.OPEN.send(
              0, limits.oldHeapBytes(), limits.youngHeapBytes(), limits.codeBytes());
    }
    long world =
        Request.OPEN.send(
            0,
            total + ROOM_ABOVE_TOTAL,
            within(limits.youngHeapBytes(), Math.min(total / YOUNG_SHARES, USUAL_YOUNG_BYTES)),
            limits.codeBytes());
    Request.LIMIT_MEMORY.send(world, total, Math.min(limits.oldHeapBytes(), total), 0);
    return world;
  }

  private static long within(long asked, long most) {
    return asked > 0 ? Math.min(asked, most) : most;
  }

  /** Any other program could hear from the finalizers of the one before. */
  private boolean takesTurns(EngineOptions options) {
    return sharesCode && options.deterministic() && options.limits().equals(Limits.NONE);
  }

  private synchronized @Nullable Isolate takeIdle() {
    return idle.poll();
  }

  /** {@code isClean} says that the program left no work behind in it. */
  void giveBack(Isolate isolate, EngineOptions options, boolean isClean) {
    synchronized (this) {
      if (isClean && !closed && takesTurns(options) && isolate.uses() < MOST_USES) {
        idle.push(new Isolate(isolate.world(), isolate.uses() + 1));
        return;
      }
    }
    Request.CLOSE.send(isolate.world(), 0);
  }

  @Override
  public synchronized void close() {
    closed = true;
    while (!idle.isEmpty()) {
      Request.CLOSE.send(idle.pop().world(), 0);
    }
  }
}
