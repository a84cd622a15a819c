package dev.gyre.engine.graal;

import static org.assertj.core.api.Assertions.assertThat;

import com.oracle.truffle.js.builtins.helper.SharedMemorySync;
import com.oracle.truffle.runtime.hotspot.HotSpotTruffleRuntime;
import dev.gyre.engine.graal.GraalInternals.Slot;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;

/** Says which private member an upgrade of GraalJS or Truffle has moved or changed. */
class GraalInternalsTest {
  @ParameterizedTest
  @EnumSource(mode = Mode.EXCLUDE, names = "COMPILER_START")
  void aFieldIsStillThereAndHoldsWhatGyrePutsInIt(Slot slot) {
    String expected =
        switch (slot) {
          case PROMISE_JOBS -> "Deque<JSFunctionObject>";
          case ASYNC_WAITS -> "Deque<WaiterRecord>";
          case WAIT_LIMIT -> "double";
          case NODE_FACTORY -> "Object";
          case WEAK_TARGETS -> "EconomicSet<Object>";
          case REGISTRIES -> "Deque<WeakReference<JSFinalizationRegistryObject>>";
          case COLLECTED -> "ReferenceQueue<Object>";
          case EVALUATOR -> "Evaluator";
          case TIME_ZONE -> "TimeZone";
          case COMPILER_START -> throw new AssertionError("It has a test of its own");
        };
    Field field = slot.field();
    assertThat(field.getGenericType().getTypeName().replaceAll("\\w+[.$]", "")).isEqualTo(expected);
    assertThat(Modifier.isStatic(field.getModifiers())).isFalse();
  }

  /** Reflection on that class needs a JVM with the JIT's modules, so its file is read instead. */
  @Test
  void theCompilerCanStillBeHeldWithATask() {
    URL classFile = HotSpotTruffleRuntime.class.getResource("HotSpotTruffleRuntime.class");
    StringWriter members = new StringWriter();
    PrintWriter out = new PrintWriter(members, true);
    ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-p", classFile.toString());
    String taskType = GraalInternals.idleCompilationTask().getClass().getName();
    assertThat(members.toString())
        .contains(taskType + " " + GraalInternals.COMPILER_START_FIELD + ";");
  }

  @Test
  void atomicsWaitStillWaitsInTheMethodThatGyreLooksFor() {
    assertThat(SharedMemorySync.class.getDeclaredMethods())
        .extracting(Method::getName)
        .contains(GraalInternals.ATOMICS_WAIT_METHOD);
  }
}
