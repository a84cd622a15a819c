package dev.gyre.engine.v8;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;

/** The C++ layer. First using this class loads and starts V8. */
final class Library {
  /**
   * Compiling WebAssembly in the background would let the machine's load choose the order of a
   * program's callbacks. Unrolling can drop a loop's only check for interrupts, and then no limit
   * could stop it.
   */
  private static final String FLAGS =
      "--no-wasm-async-compilation --no-turboshaft-loop-unrolling"
          + " --js-explicit-resource-management --js-float16array ";

  private static final MemorySegment ALL_MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private static final MethodHandle ENTRY =
      Linker.nativeLinker()
          .downcallHandle(
              Home.loadLayer().findOrThrow("gyre_v8"),
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  static {
    String flags = FLAGS + System.getProperty("gyre.v8.flags", "");
    ByteBuffer text = ByteBuffer.allocateDirect(flags.length() + 1).put(flags.getBytes(ISO_8859_1));
    try {
      if (Request.START.send(0, MemorySegment.ofBuffer(text.clear()).address(), Home.build(), 0)
          != 0) {
        throw new LinkageError(
            "Another class loader has started another build of Gyre's V8. Use one in both.");
      }
    } finally {
      java.lang.ref.Reference.reachabilityFence(text);
    }
  }

  private Library() {}

  static long call(long request, long world, long a, long b, long c) {
    try {
      return (long) ENTRY.invokeExact(request, world, a, b, c);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** A big-endian view on memory that the caller knows to stay. */
  static ByteBuffer view(long address, long length) {
    return ALL_MEMORY.asSlice(address, length).asByteBuffer();
  }
}
