package dev.gyre.engine.v8;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Ledger;
import dev.gyre.engine.NativeFunction;
import dev.gyre.engine.Weighty;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The Java objects and functions that scripts hold, by id. */
final class JavaObjects {
  /** Marks an object that came back from a script as a handle, whatever its class. */
  record Opaque(Object content) {}

  private final V8Engine engine;
  private @Nullable Object[] objects = new Object[256];
  private long[] burdens = new long[256];
  private int[] freeIds = new int[256];
  private int freeCount;
  private int size;

  JavaObjects(V8Engine engine) {
    this.engine = engine;
  }

  int add(Object object) {
    if (freeCount == 0) {
      forgetDead();
    }
    int id = freeCount > 0 ? freeIds[--freeCount] : size++;
    if (id == objects.length) {
      objects = Arrays.copyOf(objects, 2 * id);
      burdens = Arrays.copyOf(burdens, 2 * id);
      freeIds = Arrays.copyOf(freeIds, 2 * id);
    }
    objects[id] = object;
    burdens[id] = 0;
    if (engine.ledger.isLimited()) {
      engine.ledger.note(Ledger.bytesOfHandle(object));
    }
    return id;
  }

  /** Says that an object holds so much more than it shows. */
  void burden(int id, long bytes) {
    burdens[id] = bytes;
  }

  long weigh() {
    long bytes = 0;
    for (int id = 0; id < size; id++) {
      Object object = objects[id];
      bytes += object == null ? 0 : Ledger.bytesOfHandle(object) + burdens[id];
    }
    return bytes;
  }

  Object get(int id) {
    return requireNonNull(objects[id]);
  }

  NativeFunction function(int id) {
    return (NativeFunction) get(id);
  }

  /** For an id that no script was given. */
  Object remove(int id) {
    Object object = get(id);
    objects[id] = null;
    freeIds[freeCount++] = id;
    return object;
  }

  /** Lets go of what V8's collector has found that no script holds. */
  void forgetDead() {
    int count;
    do {
      count = (int) Request.TAKE_DEAD_HANDLES.send(engine.world, 0);
      for (int i = 0; i < count; i++) {
        // Java's collector has little to do on V8, and might not come for a long time.
        if (remove(engine.slots.deadHandle(i)) instanceof Weighty handle) {
          handle.abandon();
        }
      }
    } while (count == Border.SLOT_COUNT);
  }
}
