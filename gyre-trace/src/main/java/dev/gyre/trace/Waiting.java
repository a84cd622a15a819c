package dev.gyre.trace;

import dev.gyre.loop.Handle;
import dev.gyre.loop.spi.CallbackQueue;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the task that a callback comes from, given the source that the loop names. */
final class Waiting {
  private record Queued(Object source, Task task) {}

  // One Runnable can be queued many times over, so these go by position.
  private final ArrayDeque<Queued> ticks = new ArrayDeque<>();
  private final ArrayDeque<Queued> microtasks = new ArrayDeque<>();

  private final IdentityHashMap<Object, Task> once = new IdentityHashMap<>();
  private final Map<Object, Task> handles = new WeakHashMap<>();

  /** Returns the task that this one replaces, as when a timer is refreshed. */
  @Nullable Task add(Object source, Task task) {
    CallbackQueue queue = task.scheduled.queue();
    ArrayDeque<Queued> line = lineFor(queue);
    if (line != null) {
      line.add(new Queued(source, task));
    } else if (queue == CallbackQueue.IO && source instanceof Handle) {
      handles.put(source, task);
    } else {
      return once.put(source, task);
    }
    return null;
  }

  /** The task that waits for this very callback. */
  @Nullable Task take(CallbackQueue queue, Object source) {
    ArrayDeque<Queued> line = lineFor(queue);
    if (line != null) {
      return takeFirst(line, source);
    }
    Task task = once.get(source);
    // A closing handle still fails its requests, ahead of the close callback that waits here.
    return task != null && task.scheduled.queue() == queue ? once.remove(source) : null;
  }

  /**
   * It is at the front, unless it was queued before the trace began or an engine told of it late.
   */
  private static @Nullable Task takeFirst(ArrayDeque<Queued> line, Object source) {
    for (Iterator<Queued> each = line.iterator(); each.hasNext(); ) {
      Queued queued = each.next();
      if (queued.source.equals(source)) {
        each.remove();
        return queued.task;
      }
    }
    return null;
  }

  @Nullable Task peek(Object source) {
    return once.get(source);
  }

  @Nullable Task remove(Object source) {
    return once.remove(source);
  }

  /** The making of a handle, which stands behind all of its callbacks. */
  @Nullable Task opening(Object source) {
    return source instanceof Handle ? handles.get(source) : null;
  }

  private @Nullable ArrayDeque<Queued> lineFor(CallbackQueue queue) {
    return switch (queue) {
      case TICK -> ticks;
      case MICROTASK -> microtasks;
      default -> null;
    };
  }
}
