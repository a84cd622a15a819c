package dev.gyre.engine.v8;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets V8 have a value back once its scope has ended, or Java's collector has found its {@link
 * Reference} unreachable.
 */
final class KeptValues {
  private static final class Watch extends PhantomReference<Reference> {
    final int ref;

    Watch(Reference value, ReferenceQueue<Reference> queue) {
      super(value, queue);
      ref = value.ref;
    }
  }

  /** More values than Gyre's own built-ins leave to the collector. */
  private static final int MANY = 512;

  private final V8Engine engine;
  private final long world;
  private final ReferenceQueue<Reference> unreachable = new ReferenceQueue<>();
  private final Set<Watch> watches = new HashSet<>();

  /** The values of the open scopes, and after {@link #open} those of scopes that have ended. */
  private final List<Reference> scoped = new ArrayList<>();

  private int open;
  private boolean hasHandedOut;

  /** How many calls from JavaScript were under way when the innermost scope began. */
  private int scopeDepth = -1;

  KeptValues(V8Engine engine) {
    this.engine = engine;
    this.world = engine.world;
  }

  <T extends @Nullable Object> T scoped(Supplier<T> work) {
    releaseEndedScopes();
    int outerOpen = open;
    int outerDepth = scopeDepth;
    scopeDepth = engine.depth;
    try {
      return work.get();
    } finally {
      open = outerOpen;
      scopeDepth = outerDepth;
    }
  }

  private void releaseEndedScopes() {
    while (scoped.size() > open) {
      Reference value = scoped.removeLast();
      if (value.isScoped) {
        value.isReleased = true;
        Request.RELEASE.send(world, value.ref);
      }
    }
  }

  /** Takes a value that C++ has just kept. */
  Reference adopt(Reference value) {
    if (engine.depth != scopeDepth) {
      return watch(value);
    }
    releaseEndedScopes();
    value.isScoped = true;
    scoped.add(value);
    open++;
    return value;
  }

  /** As {@link #keep}, beyond any scope. */
  Reference keepForGood(Reference value) {
    Reference kept = keep(value);
    if (kept.isScoped) {
      kept.isScoped = false;
      watch(kept);
    }
    return kept;
  }

  private Reference watch(Reference value) {
    releaseUnreachable();
    watches.add(new Watch(value, unreachable));
    return value;
  }

  Reference keep(Reference value) {
    return value.ref > 0
        ? value
        : adopt(new Reference(value.tag, (int) Request.KEEP.send(world, value.ref)));
  }

  void releaseUnreachable() {
    while (unreachable.poll() instanceof Watch dead) {
      release(dead);
    }
  }

  /** Says that a value has gone to someone who may drop it at any time. */
  void noteHandedOut() {
    hasHandedOut = true;
  }

  /** Whether running Java's collector could be worth its cost. */
  boolean mayHoldGarbage() {
    return hasHandedOut || watches.size() > MANY;
  }

  /** Just after a collection, whose findings reach the queue only later. */
  void releaseCollected() {
    watches.stream().filter(watch -> watch.refersTo(null)).toList().forEach(this::release);
  }

  private void release(Watch dead) {
    if (watches.remove(dead)) {
      Request.RELEASE.send(world, dead.ref);
    }
  }
}
