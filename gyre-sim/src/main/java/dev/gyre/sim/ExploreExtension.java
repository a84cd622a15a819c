package dev.gyre.sim;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Runs the methods that are marked {@link ExploreTest}. */
final class ExploreExtension implements InvocationInterceptor, ParameterResolver {
  private static final ExtensionContext.Namespace OWN =
      ExtensionContext.Namespace.create(ExploreExtension.class);

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getDeclaringExecutable() instanceof Method
        && SimulatedMethod.supplies(parameter.getParameter().getType());
  }

  /** Null outside a run, where JUnit asks for the calls that are skipped. */
  @Override
  public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    SimulatedMethod method =
        context.getStore(OWN).get(SimulatedMethod.class, SimulatedMethod.class);
    return method == null ? null : method.supply(parameter.getParameter().getType());
  }

  /** Each run makes this call for itself. */
  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    invocation.skip();
    SimulatedMethod method =
        new SimulatedMethod(call.getExecutable(), new TestLife(context), call.getArguments());
    context.getStore(OWN).put(SimulatedMethod.class, method);
    new Exploration(call.getExecutable().getAnnotation(ExploreTest.class), method, context).run();
  }
}
