package dev.gyre.sim;

import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.schedule.Strategy;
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
    Schedule schedule = ScheduleText.read(test.replay());
    Chooser chooser =
        new Chooser(Strategy.replaying(schedule.deviations()), /* recording= */ false);
    Throwable failure = method.run(schedule.settings(), chooser, /* explained= */ false).failure();
    if (failure != null) {
      throw failure;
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
                    String.join(", and ", outcome.ending().explanation()),
                    ScheduleText.write(outcome.schedule(), List.of()).indent(4)),
            failure);
      }
    }
  }
}
