package dev.gyre.engine.v8;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The one function that C++ calls, and the engines that it leads to. */
final class Upcalls {
  private static volatile @Nullable V8Engine[] engines = new V8Engine[8];

  private static final long STUB = makeStub();

  /** The high half of the ids of this class loader's engines; below zero until it is known. */
  private static long listener = -1;

  private static long makeStub() {
    try {
      MethodHandle target =
          MethodHandles.lookup()
              .findStatic(
                  Upcalls.class,
                  "receive",
                  MethodType.methodType(
                      long.class, long.class, long.class, long.class, long.class));
      FunctionDescriptor signature =
          FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
      return Linker.nativeLinker().upcallStub(target, signature, Arena.global()).address();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Upcalls.receive is missing", e);
    }
  }

  private Upcalls() {}

  /** Does the slow part of the first {@link #register}, which needs no V8. */
  static void link() {}

  static synchronized long register(V8Engine engine) {
    if (listener < 0) {
      listener = Request.LISTEN.send(0, STUB);
    }
    int id = 0;
    while (id < engines.length && engines[id] != null) {
      id++;
    }
    @Nullable V8Engine[] next = Arrays.copyOf(engines, Math.max(engines.length, id + 1));
    next[id] = engine;
    engines = next;
    return listener << Integer.SIZE | id;
  }

  static synchronized void forget(long id) {
    @Nullable V8Engine[] next = engines.clone();
    next[(int) id] = null;
    engines = next;
  }

  /** An exception that left this method would end the JVM. */
  @SuppressWarnings("UnusedMethod") // Called through its handle.
  private static long receive(long world, long event, long a, long b) {
    V8Engine engine = engines[(int) world];
    if (engine == null) {
      return Border.NOTHING;
    }
    try {
      return engine.receive((int) event, a, b);
    } catch (Throwable unwinding) {
      engine.interruptions.carry(unwinding);
      return Border.TERMINATED;
    }
  }
}
