package dev.gyre.node.binding.graal;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.runtime.CompilationTask;
import com.oracle.truffle.runtime.hotspot.HotSpotTruffleRuntime;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.function.Consumer;

/**
 * Keeps JavaScript's compiler from starting until something is hot. Starting it costs as much CPU
 * time as the whole of a short program, which has no use for it.
 *
 * <p>Truffle has no option for this. It starts the compiler in the background as soon as any
 * function exists, unless it believes that to be under way; the first compilation then starts it.
 */
public final class CompilerHold {
  private CompilerHold() {}

  /** Has an effect only before the process's first engine is opened. */
  public static void begin() {
    if (!(Truffle.getRuntime() instanceof HotSpotTruffleRuntime runtime)) {
      return;
    }
    try {
      Method newTask =
          CompilationTask.class.getDeclaredMethod(
              "createInitializationTask", WeakReference.class, Consumer.class);
      Field underWay = HotSpotTruffleRuntime.class.getDeclaredField("initializationTask");
      newTask.setAccessible(true);
      underWay.setAccessible(true);
      underWay.set(runtime, newTask.invoke(null, new WeakReference<>(null), null));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This is not the version of Truffle that Gyre was built for", e);
    }
  }
}
