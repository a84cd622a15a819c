package dev.gyre.sim;

import dev.gyre.loop.EventLoop;
import dev.gyre.sim.internal.backend.Origin;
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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A test method, as the subject of a search. */
final class SimulatedMethod implements Subject<SimulatedMethod.Result> {
  private static final int MOST_TURNS = 100_000;
  private static final Pattern NOT_THE_TESTS =
      Pattern.compile("java\\.|jdk\\.|dev\\.gyre\\.(loop|sim)\\.");

  /** Failures count as one outcome if they are of one class, so a message may vary. */
  record Result(@Nullable Throwable failure, List<String> explanation) implements Ending {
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
            files, InputStream.nullInputStream(), explained ? this::locate : null, MOST_TURNS);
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
    return new Result(failure, backend.explanation());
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

  private @Nullable Origin locate() {
    String called = "";
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getClassName().equals(getClass().getName())
          && frame.getMethodName().equals("invoke")) {
        break;
      } else if (!NOT_THE_TESTS.matcher(frame.getClassName()).lookingAt()) {
        // A callback with none of the test's own frames is not the doing of its call to run().
        return called.equals("run")
            ? null
            : new Origin(called, frame.getFileName() + ":" + frame.getLineNumber());
      }
      called = frame.getMethodName();
    }
    return null;
  }
}
