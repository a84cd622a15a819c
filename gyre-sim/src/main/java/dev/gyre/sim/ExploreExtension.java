package dev.gyre.sim;

import dev.gyre.sim.internal.schedule.Rerun;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Limits;
import dev.gyre.sim.internal.search.Search;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Runs the methods that are marked {@link ExploreTest}. */
final class ExploreExtension implements InvocationInterceptor, ParameterResolver {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getDeclaringExecutable().equals(context.getTestMethod().orElse(null))
        && SimulatedMethod.supplies(parameter.getParameter().getType());
  }

  /** Each run fills these in for itself. */
  @Override
  public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return null;
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    invocation.skip();
    ExploreTest test = call.getExecutable().getAnnotation(ExploreTest.class);
    if (test.maxRuns() < 1 || test.maxDelayMillis() < 0) {
      throw new ExtensionConfigurationException(
          "maxRuns must be 1 or more, and maxDelayMillis 0 or more");
    }
    SimulatedMethod method =
        new SimulatedMethod(
            call.getExecutable(), context.getRequiredTestInstance(), call.getArguments());
    if (test.replay().isEmpty()) {
      explore(method, test);
      return;
    }
    SavedSchedule schedule = ScheduleText.read(test.replay());
    Rerun rerun = new Rerun(schedule);
    Throwable failure =
        method.run(schedule.settings(), rerun.chooser(), rerun.needsStacks()).failure();
    if (failure != null) {
      throw failure;
    }
    Rerun.Verdict verdict = rerun.verdict(/* failed= */ false);
    if (verdict.status() == Rerun.Status.IMPOSSIBLE) {
      throw new AssertionError("The test did not keep to its schedule: " + verdict.sentence());
    }
  }

  private static void explore(SimulatedMethod method, ExploreTest test) throws Throwable {
    Settings settings =
        new Settings(test.profile(), test.seed(), test.maxDelayMillis(), test.faults());
    Findings<SimulatedMethod.Result> findings =
        new Search<>(method, settings, new Limits(test.maxRuns(), 0, 0, 1), Runnable::run)
            .run((runs, outcomes, failures) -> true);
    for (Findings.Outcome<SimulatedMethod.Result> outcome : findings.outcomes()) {
      Throwable failure = outcome.ending().failure();
      if (failure != null && outcome.schedule().deviations().isEmpty()) {
        throw failure;
      } else if (failure != null) {
        throw new AssertionError(
            "The test fails when %s.\nTo repeat that order:\n\n@ExploreTest(replay = \"\"\"\n%s\"\"\")\n"
                .formatted(
                    String.join(", and ", outcome.account().sentences()),
                    ScheduleText.write(outcome.account().saved(), List.of()).indent(4)),
            failure);
      }
    }
  }
}
