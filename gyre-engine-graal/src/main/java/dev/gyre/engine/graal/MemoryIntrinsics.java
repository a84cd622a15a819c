package dev.gyre.engine.graal;

import com.oracle.truffle.js.runtime.JSAgentWaiterList;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSSharedArrayBuffer;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Weighty;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Moves and shares the memory of buffers between programs, with no copy. */
final class MemoryIntrinsics {
  /** Memory that belongs to no program, and can become a buffer in any. */
  @FunctionalInterface
  private interface Memory {
    JSArrayBufferObject bufferIn(GraalEngine engine);
  }

  /** No other program holds these bytes, so they count for whoever holds the handle. */
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares two.
  private record Detached(byte[] bytes, int length, int maxLength) implements Memory, Weighty {
    @Override
    public JSArrayBufferObject bufferIn(GraalEngine engine) {
      return JSArrayBuffer.createArrayBuffer(
          engine.context, engine.realm, bytes, length, maxLength);
    }

    @Override
    public long heldBytes() {
      return bytes.length;
    }
  }

  private final GraalEngine engine;

  MemoryIntrinsics(GraalEngine engine) {
    this.engine = engine;
  }

  void define(Exports exports) {
    exports.function("heapStatistics", args -> heapStatistics());
    exports.function("heapSpaces", args -> null);
    exports.function("codeStatistics", args -> null);
    exports.function("bufferBytes", args -> 0);
    exports.function("packWasm", args -> null);
    exports.function("detach", args -> detach((JSArrayBufferObject.Heap) args.value(0)));
    exports.function("share", args -> share((JSArrayBufferObject.Shared) args.value(0)));
    exports.function(
        "adopt",
        args ->
            args.handle(0, Object.class) instanceof Memory memory ? memory.bufferIn(engine) : null);
  }

  /** The heap is the JVM's, which the program shares with everything else in the process. */
  private static Map<String, Long> heapStatistics() {
    Runtime jvm = Runtime.getRuntime();
    long total = jvm.totalMemory();
    long used = total - jvm.freeMemory();
    Map<String, Long> figures = new LinkedHashMap<>();
    figures.put("total_heap_size", total);
    figures.put("total_physical_size", total);
    figures.put("total_available_size", jvm.maxMemory() - used);
    figures.put("used_heap_size", used);
    figures.put("heap_size_limit", jvm.maxMemory());
    return figures;
  }

  private static Memory detach(JSArrayBufferObject.Heap buffer) {
    var memory =
        new Detached(buffer.getByteArray(), buffer.getByteLength(), buffer.getMaxByteLength());
    JSArrayBuffer.detachArrayBuffer(buffer);
    return memory;
  }

  private static Memory share(JSArrayBufferObject.Shared buffer) {
    ByteBuffer bytes = buffer.getByteBuffer();
    AtomicInteger length = buffer.getByteLengthObject();
    int maxLength = buffer.getMaxByteLength();
    JSAgentWaiterList waiters = buffer.getWaiterList();
    return into -> {
      JSArrayBufferObject twin =
          JSSharedArrayBuffer.createSharedArrayBuffer(
              into.context, into.realm, bytes, length, maxLength);
      JSSharedArrayBuffer.setWaiterList(twin, waiters);
      return twin;
    };
  }
}
