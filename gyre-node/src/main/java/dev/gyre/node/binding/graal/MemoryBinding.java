package dev.gyre.node.binding.graal;

import com.oracle.truffle.js.runtime.JSAgentWaiterList;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSSharedArrayBuffer;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;

/** Moves and shares the memory of buffers between programs, with no copy. */
public final class MemoryBinding implements Binding {
  /** Memory that belongs to no program, and can become a buffer in any. */
  @FunctionalInterface
  private interface Memory {
    JSArrayBufferObject bufferIn(GraalEngine engine);
  }

  private final GraalEngine engine;

  public MemoryBinding(NodeInstance node) {
    this.engine = (GraalEngine) node.engine();
  }

  @Override
  public void define(Exports exports) {
    exports.function("detach", args -> detach((JSArrayBufferObject.Heap) args.value(0)));
    exports.function("share", args -> share((JSArrayBufferObject.Shared) args.value(0)));
    exports.function(
        "adopt",
        args ->
            args.handle(0, Object.class) instanceof Memory memory ? memory.bufferIn(engine) : null);
  }

  private static Memory detach(JSArrayBufferObject.Heap buffer) {
    byte[] bytes = buffer.getByteArray();
    int length = buffer.getByteLength();
    int maxLength = buffer.getMaxByteLength();
    JSArrayBuffer.detachArrayBuffer(buffer);
    return into ->
        JSArrayBuffer.createArrayBuffer(into.context, into.realm, bytes, length, maxLength);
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
