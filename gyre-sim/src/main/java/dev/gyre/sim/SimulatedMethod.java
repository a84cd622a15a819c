package dev.gyre.sim;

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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A test method, as the subject of a search. */
final class SimulatedMethod implements Subject<SimulatedMethod.Result> {
  private static final int MOST_TURNS = 100_000;

  /** Failures count as one outcome if they are of one class, so a message may vary. */
  record Result(@Nullable Throwable failure) implements Ending {
    @Override
    public Object identity() {
      return failure == null ? "passed" : failure.getClass();
    }

    @Override
    public boolean failed() {
      return failure != null;
    }

    @Override
    public boolean wasCutOff() {
      return failure instanceof Halt halt && halt.reason() == Halt.Reason.CUT_OFF;
    }
  }

  private final Method method;
  private final Object instance;
  private final List<Object> arguments;
  private final RealFiles files = new RealFiles();

  SimulatedMethod(Method method, Object instance, List<Object> arguments) {
    this.method = method;
    this.instance = instance;
    this.arguments = arguments;
    method.setAccessible(true);
  }

  static boolean supplies(Class<?> type) {
    return type.equals(EventLoop.class) || type.equals(Simulation.class);
  }

  @Override
  public Result run(Settings settings, Chooser chooser, boolean explained) {
    var surroundings =
        new SimulatedBackend.Surroundings(
            files, InputStream.nullInputStream(), explained ? new JavaLocator() : null, MOST_TURNS);
    SimulatedBackend backend = new SimulatedBackend(settings, chooser, surroundings);
    Simulation simulation = new Simulation(backend);
    Throwable failure = invoke(simulation);
    try {
      backend.end();
    } catch (Halt halt) {
      if (halt.reason() == Halt.Reason.REFUSED || halt.reason() == Halt.Reason.MISFIT) {
        throw halt;
      }
      failure = halt;
    } finally {
      close(simulation);
    }
    return new Result(failure);
  }

  private @Nullable Throwable invoke(Simulation simulation) {
    Object[] values = arguments.toArray();
    Class<?>[] types = method.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      if (supplies(types[i])) {
        values[i] = types[i].equals(EventLoop.class) ? simulation.loop() : simulation;
      }
    }
    try {
      method.invoke(instance, values);
      return null;
    } catch (InvocationTargetException e) {
      return e.getCause();
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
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
