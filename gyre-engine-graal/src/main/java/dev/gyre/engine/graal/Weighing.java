package dev.gyre.engine.graal;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameInstance;
import dev.gyre.engine.Ledger;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds up the Java objects that a paused world can reach and shares with no other. */
final class Weighing {
  private static final int ARRAY_HEADER_BYTES = 16;

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final ArrayDeque<Object> unopened = new ArrayDeque<>();
  private final long enough;
  private long bytes;

  private Weighing(long enough) {
    this.enough = enough;
  }

  /** Stops counting past {@code enough}. Call on the world's thread. */
  static long of(GraalEngine engine, long enough) {
    Weighing weighing = new Weighing(enough);
    weighing.bytes = engine.ledger.chargedBytes();
    weighing.add(engine.realm);
    weighing.add(engine.agent);
    weighing.add(engine.microtasks.jobs);
    engine.waiting.forEach(callback -> callback.forEachHeld(weighing::add));
    Truffle.getRuntime().iterateFrames(weighing::addFrame);
    weighing.openAll();
    return weighing.bytes;
  }

  /** Returns null to go on. */
  private @Nullable Object addFrame(FrameInstance instance) {
    Frame frame = instance.getFrame(FrameInstance.FrameAccess.READ_ONLY);
    add(frame.getArguments());
    for (int slot = 0; slot < frame.getFrameDescriptor().getNumberOfSlots(); slot++) {
      if (frame.isObject(slot)) {
        add(frame.getObject(slot));
      }
    }
    return null;
  }

  private void add(@Nullable Object object) {
    if (object == null || bytes > enough) {
      return;
    } else if (object instanceof OpaqueHandle handle) {
      bytes += seen.add(handle) ? Ledger.bytesOfHandle(handle.content) + handle.burdenBytes : 0;
      return;
    }
    Layout layout = Layout.of(object.getClass());
    if (layout.isWorlds() && seen.add(object)) {
      bytes +=
          object.getClass().isArray()
              ? ARRAY_HEADER_BYTES + (long) Array.getLength(object) * layout.bytes()
              : layout.bytes();
      bytes += object instanceof ByteBuffer buffer && buffer.isDirect() ? buffer.capacity() : 0;
      unopened.push(object);
    }
  }

  private void openAll() {
    while (!unopened.isEmpty() && bytes <= enough) {
      Object object = unopened.pop();
      if (object instanceof Object[] elements) {
        for (Object element : elements) {
          add(element);
        }
      } else {
        Layout.of(object.getClass()).forEachReference(object, this::add);
      }
    }
  }
}
