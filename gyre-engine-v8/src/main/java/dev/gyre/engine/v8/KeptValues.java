package dev.gyre.engine.v8;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.HashSet;
import java.util.Set;

/** Lets V8 have a value back once Java's collector has found its {@link Reference} unreachable. */
final class KeptValues {
  private static final class Watch extends PhantomReference<Reference> {
    final int ref;

    Watch(Reference value, ReferenceQueue<Reference> queue) {
      super(value, queue);
      ref = value.ref;
    }
  }

  private final long world;
  private final ReferenceQueue<Reference> unreachable = new ReferenceQueue<>();
  private final Set<Watch> watches = new HashSet<>();

  KeptValues(long world) {
    this.world = world;
  }

  Reference watch(Reference value) {
    releaseUnreachable();
    watches.add(new Watch(value, unreachable));
    return value;
  }

  Reference keep(Reference value) {
    return value.ref > 0
        ? value
        : watch(new Reference(value.tag, (int) Request.KEEP.send(world, value.ref)));
  }

  void releaseUnreachable() {
    while (unreachable.poll() instanceof Watch dead) {
      watches.remove(dead);
      Request.RELEASE.send(world, dead.ref);
    }
  }
}
