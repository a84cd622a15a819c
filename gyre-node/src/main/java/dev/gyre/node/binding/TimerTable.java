package dev.gyre.node.binding;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Timeout;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The loop's timers, by number. A number is free again once its timer is cancelled, or has fired
 * without being refreshed.
 */
final class TimerTable {
  private static final long NANOS_PER_MILLI = 1_000_000;

  private final EventLoop loop;
  private final JsFunction fire;
  private final IdTable<Entry> entries = new IdTable<>();

  private final class Entry implements Runnable {
    final boolean repeats;
    int id;
    boolean endsAfterFiring;
    @Nullable Timeout timeout;

    Entry(boolean repeats) {
      this.repeats = repeats;
    }

    @Override
    public void run() {
      endsAfterFiring = !repeats;
      try {
        fire.call(id);
      } finally {
        if (endsAfterFiring) {
          entries.remove(id);
        }
      }
    }

    /** Whatever is done to it next also decides its number's fate. */
    Timeout claimed() {
      endsAfterFiring = false;
      return requireNonNull(timeout);
    }
  }

  TimerTable(EventLoop loop, JsFunction fire) {
    this.loop = loop;
    this.fire = fire;
  }

  Exports exports() {
    Exports exports = new Exports();
    exports.function("start", args -> start(args.number(0), args.bool(1)));
    exports.action("refresh", args -> entries.get(args.int32(0)).claimed().refresh());
    exports.action("cancel", args -> entries.remove(args.int32(0)).claimed().cancel());
    exports.action("setReferenced", this::setReferenced);
    return exports;
  }

  private int start(double millis, boolean repeats) {
    Duration delay = Duration.ofNanos((long) (millis * NANOS_PER_MILLI));
    Entry entry = new Entry(repeats);
    entry.timeout = repeats ? loop.setInterval(delay, entry) : loop.setTimeout(delay, entry);
    entry.id = entries.add(entry);
    return entry.id;
  }

  private void setReferenced(Args args) {
    Timeout timeout = requireNonNull(entries.get(args.int32(0)).timeout);
    if (args.bool(1)) {
      timeout.ref();
    } else {
      timeout.unref();
    }
  }
}
