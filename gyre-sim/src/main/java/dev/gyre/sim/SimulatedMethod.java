package dev.gyre.sim;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.sim.internal.backend.SimulatedBackend;
import dev.gyre.sim.internal.files.RealFiles;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Ending;
import dev.gyre.sim.internal.search.Subject;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/** A test method, as the subject of a search. */
final class SimulatedMethod implements Subject<SimulatedMethod.Result> {
  private static final int MOST_TURNS = 100_000;

  /**
   * Failures count as one outcome if they are of one class, so a message may vary. A run whose
   * assumption does not hold passes.
   */
  record Result(@Nullable Throwable failure) implements Ending {
    @Override
    public Object identity() {
      return failure == null || !failed() ? "passed" : failure.getClass();
    }

    @Override
    public boolean failed() {
      return failure != null && !(failure instanceof TestAbortedException);
    }

    @Override
    public boolean wasCutOff() {
      return failure instanceof Halt halt && halt.reason() == Halt.Reason.CUT_OFF;
    }
  }

  private final Method method;
  private final TestLife life;
  private final List<Object> arguments;
  private final RealFiles files = new RealFiles();
  private @Nullable Simulation running;

  SimulatedMethod(Method method, TestLife life, List<Object> arguments) {
    this.method = method;
    this.life = life;
    this.arguments = arguments;
    method.setAccessible(true);
  }

  static boolean supplies(Class<?> type) {
    return type.equals(EventLoop.class) || type.equals(Simulation.class);
  }

  /** The parameter of this type, for the run that is under way. */
  @Nullable Object supply(Class<?> type) {
    return running != null && type.equals(EventLoop.class) ? running.loop() : running;
  }

  @Override
  public Result run(Settings settings, Chooser chooser, boolean explained) {
    return run(settings, chooser, explained, null);
  }

  Result run(Settings settings, Chooser chooser, boolean explained, @Nullable Path trace) {
    var surroundings =
        new SimulatedBackend.Surroundings(
            files, InputStream.nullInputStream(), explained ? new JavaLocator() : null, MOST_TURNS);
    SimulatedBackend backend = new SimulatedBackend(settings, chooser, surroundings);
    Onlooker onlooker = new Onlooker(/* knowsPlaces= */ explained);
    Simulation simulation = new Simulation(backend, chooser, onlooker);
    running = simulation;
    if (trace != null) {
      onlooker.traceTo(trace);
    }
    Throwable failure =
        life.live(
            instance -> {
              invoke(instance);
              onlooker.turnEnded();
            });
    try {
      backend.end();
    } catch (Halt halt) {
      if (halt.reason() == Halt.Reason.REFUSED || halt.reason() == Halt.Reason.MISFIT) {
        throw halt;
      }
      failure = halt;
    } finally {
      onlooker.finishTrace(failure == null ? null : failure.toString());
      close(simulation);
    }
    return new Result(failure);
  }

  private void invoke(Object instance) throws Throwable {
    Object[] values = arguments.toArray();
    Class<?>[] types = method.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      if (supplies(types[i])) {
        values[i] = requireNonNull(supply(types[i]));
      }
    }
    try {
      method.invoke(instance, values);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** The test is over, so what its cancelled requests' callbacks throw is no part of it. */
  private static void close(Simulation simulation) {
    try (simulation) {
      simulation.loop().onUncaughtError(ignored -> {});
    } catch (IllegalStateException closedByTheTest) {
      // Nothing is left to release.
    }
  }
}
