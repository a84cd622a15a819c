package dev.gyre.engine.graal;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.js.nodes.NodeFactory;
import com.oracle.truffle.js.runtime.Evaluator;
import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSAgentWaiterList.WaiterRecord;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFinalizationRegistryObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.runtime.CompilationTask;
import com.oracle.truffle.runtime.hotspot.HotSpotTruffleRuntime;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Consumer;
import org.graalvm.collections.EconomicSet;
import org.graalvm.shadowed.com.ibm.icu.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Every place where Gyre reaches past what GraalJS and Truffle make public, each because they have
 * no hook for it. {@code GraalInternalsTest} fails if an upgrade moves one.
 */
final class GraalInternals {
  static final String ATOMICS_WAIT_METHOD = "suspendAgent";
  static final String COMPILER_START_FIELD = "initializationTask";

  /** The private fields, found when first needed. */
  enum Slot {
    PROMISE_JOBS,
    ASYNC_WAITS,
    WAIT_LIMIT,
    NODE_FACTORY,
    WEAK_TARGETS,
    REGISTRIES,
    COLLECTED,
    EVALUATOR,
    TIME_ZONE,
    COMPILER_START;

    Field field() {
      try {
        Field field =
            switch (this) {
              case PROMISE_JOBS -> JSAgent.class.getDeclaredField("promiseJobsQueue");
              case ASYNC_WAITS -> JSAgent.class.getDeclaredField("waitAsyncJobsQueue");
              case WAIT_LIMIT -> WaiterRecord.class.getDeclaredField("timeout");
              case NODE_FACTORY -> JSContext.class.getDeclaredField("nodeFactory");
              case WEAK_TARGETS -> JSAgent.class.getDeclaredField("weakRefTargets");
              case REGISTRIES -> JSAgent.class.getDeclaredField("finalizationRegistryQueue");
              case COLLECTED ->
                  JSFinalizationRegistryObject.class.getDeclaredField("referenceQueue");
              case EVALUATOR -> JSContext.class.getDeclaredField("evaluator");
              case TIME_ZONE -> JSRealm.class.getDeclaredField("localTimeZone");
              case COMPILER_START ->
                  HotSpotTruffleRuntime.class.getDeclaredField(COMPILER_START_FIELD);
            };
        field.setAccessible(true);
        return field;
      } catch (NoSuchFieldException e) {
        throw otherVersion(e);
      }
    }

    private void set(Object holder, @Nullable Object value) {
      try {
        field().set(holder, value);
      } catch (IllegalAccessException e) {
        throw otherVersion(e);
      }
    }
  }

  private GraalInternals() {}

  static void replacePromiseJobs(JSAgent agent, Deque<JSFunctionObject> queue) {
    Slot.PROMISE_JOBS.set(agent, queue);
  }

  static void replaceAsyncWaits(JSAgent agent, Deque<WaiterRecord> queue) {
    Slot.ASYNC_WAITS.set(agent, queue);
  }

  static void replaceNodeFactory(JSContext context, NodeFactory factory) {
    Slot.NODE_FACTORY.set(context, factory);
  }

  static void replaceWeakTargets(JSAgent agent, EconomicSet<Object> targets) {
    Slot.WEAK_TARGETS.set(agent, targets);
  }

  static void replaceRegistries(
      JSAgent agent, Deque<WeakReference<JSFinalizationRegistryObject>> registries) {
    Slot.REGISTRIES.set(agent, registries);
  }

  static void replaceCollected(
      JSFinalizationRegistryObject registry, ReferenceQueue<Object> queue) {
    Slot.COLLECTED.set(registry, queue);
  }

  static void replaceEvaluator(JSContext context, Evaluator evaluator) {
    Slot.EVALUATOR.set(context, evaluator);
  }

  /** The public way takes only the names that Java knows. Null is the JVM's zone. */
  static void setTimeZone(JSRealm realm, @Nullable TimeZone zone) {
    realm.setLocalTimeZone(null); // Drops the formats that were made for the last zone.
    Slot.TIME_ZONE.set(realm, zone);
  }

  static void setLimit(WaiterRecord wait, double millis) {
    Slot.WAIT_LIMIT.set(wait, millis);
  }

  /**
   * Keeps JavaScript's compiler from starting until something is hot: starting it costs as much as
   * the whole of a short program. Truffle starts it as soon as any function exists, unless it
   * believes that to be under way. Has an effect only before the process's first engine is opened.
   */
  static void holdCompiler() {
    if (Truffle.getRuntime() instanceof HotSpotTruffleRuntime runtime) {
      Slot.COMPILER_START.set(runtime, idleCompilationTask());
    }
  }

  static Object idleCompilationTask() {
    try {
      Method newTask =
          CompilationTask.class.getDeclaredMethod(
              "createInitializationTask", WeakReference.class, Consumer.class);
      newTask.setAccessible(true);
      return newTask.invoke(null, new WeakReference<>(null), null);
    } catch (ReflectiveOperationException e) {
      throw otherVersion(e);
    }
  }

  static boolean isInAtomicsWait(Thread thread) {
    return Arrays.stream(thread.getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals(ATOMICS_WAIT_METHOD));
  }

  private static LinkageError otherVersion(ReflectiveOperationException cause) {
    return new LinkageError("This is not the version of GraalJS that Gyre was built for", cause);
  }
}
