package dev.gyre.linux;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which descriptors are ready, level-triggered: what is ready and not dealt with is found
 * again. Changes are told to the kernel only before a wait, so one that is undone costs nothing.
 */
abstract class Poller {
  static final long EINTR = -4;
  static final long EAGAIN = -11;

  /** The token of the alarm. No watch has it, as serials start at 1. */
  static final long ALARM_TOKEN = 0;

  private static final int SERIAL_MASK = 0x0fff_ffff;

  final MemorySegment errno = CFunction.newErrnoSlot();
  final Alarm alarm = new Alarm();
  private final ArrayDeque<Watch> changes = new ArrayDeque<>();
  private @Nullable Watch[] byDescriptor = new Watch[64];
  private int lastSerial;

  /** Waits for at most {@code timeoutMillis}, and notes what is ready. */
  abstract void collect(long timeoutMillis);

  /** Tells the watches what was collected. */
  abstract void report();

  /** Brings the kernel up to date with what a watch wants. */
  abstract void apply(Watch watch);

  /** Makes the kernel let go of a descriptor that is about to be closed. */
  abstract void withdraw(Watch watch);

  abstract void close();

  /** Returns the watch's serial. */
  final int add(Watch watch) {
    if (watch.fd >= byDescriptor.length) {
      byDescriptor = Arrays.copyOf(byDescriptor, 2 * watch.fd);
    }
    if (byDescriptor[watch.fd] != null) {
      throw new SystemException(ErrorCode.EEXIST, "open");
    }
    byDescriptor[watch.fd] = watch;
    lastSerial = lastSerial % SERIAL_MASK + 1;
    return lastSerial;
  }

  final void remove(Watch watch) {
    watch.wanted = 0;
    watch.closed = true;
    withdraw(watch);
    byDescriptor[watch.fd] = null;
  }

  final void changed(Watch watch) {
    if (!watch.changed) {
      watch.changed = true;
      changes.add(watch);
    }
  }

  final void applyChanges() {
    for (Watch watch = changes.poll(); watch != null; watch = changes.poll()) {
      watch.changed = false;
      if (!watch.closed) {
        apply(watch);
      }
    }
  }

  /** What the kernel hands back with an event. Its top four bits are free. */
  static long token(Watch watch) {
    return (long) watch.serial << Integer.SIZE | watch.fd;
  }

  /** Null for the alarm, and for a watch that has been closed since. */
  final @Nullable Watch find(long token) {
    Watch watch = byDescriptor[(int) token];
    return watch != null && watch.serial == ((token >>> Integer.SIZE) & SERIAL_MASK) ? watch : null;
  }
}
