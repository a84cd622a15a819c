package dev.gyre.node;

import dev.gyre.engine.Args;
import dev.gyre.node.runtime.ProgramExit;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Implements a Java interface by calling JavaScript functions. */
final class ScriptProxy implements InvocationHandler {
  private static final Object[] NO_ARGUMENTS = {};

  /** Calls the function that stands for a method, on the runtime's thread. */
  interface Target {
    Args call(Bridge bridge, String method, List<Object> arguments);
  }

  private final Type type;
  private final Caller caller;
  private final Object origin;
  private final Target target;

  private ScriptProxy(Type type, Caller caller, Object origin, Target target) {
    this.type = type;
    this.caller = caller;
    this.origin = origin;
    this.target = target;
  }

  /** Of the JDK's interfaces only the functional ones count: no script means to be a List. */
  static boolean canImplement(Class<?> type) {
    return type.isInterface()
        && !type.isSealed()
        && (!type.getName().startsWith("java.")
            || type.isAnnotationPresent(FunctionalInterface.class)
            || type == AutoCloseable.class);
  }

  static Object create(Type type, Caller caller, Object origin, Target target) {
    Class<?> raw = Types.raw(type);
    return Proxy.newProxyInstance(
        raw.getClassLoader(), new Class<?>[] {raw}, new ScriptProxy(type, caller, origin, target));
  }

  static @Nullable ScriptValue valueBehind(Object object) {
    return Proxy.isProxyClass(object.getClass())
            && Proxy.getInvocationHandler(object) instanceof ScriptProxy handler
            && handler.origin instanceof ScriptValue value
        ? value
        : null;
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given)
      throws Throwable {
    Object[] arguments = given == null ? NO_ARGUMENTS : given;
    if (method.getDeclaringClass() == Object.class) {
      return answerAsObject(proxy, method.getName(), arguments);
    } else if (method.isDefault()) {
      return invokeDefault(proxy, method, arguments);
    }
    Object[] spread = method.isVarArgs() ? spread(arguments) : arguments;
    Call.Work work =
        bridge -> target.call(bridge, method.getName(), bridge.toScript.arguments(spread));
    Type resultType = Types.within(type, method.getGenericReturnType());
    if (Types.isFuture(Types.raw(resultType))) {
      return new Call<@Nullable Object>(Types.argument(resultType, 0), work).submitTo(caller);
    }
    Bridge here = caller.bridgeOfThisThread();
    if (here != null) {
      return runHere(here, work, resultType);
    }
    Call<@Nullable Object> call = new Call<>(resultType, work);
    caller.submit(call);
    return await(call, method);
  }

  /** Throws the failure itself if the method may, and otherwise as {@code join} would. */
  private static @Nullable Object await(Call<?> call, Method method) throws Throwable {
    try {
      return call.await();
    } catch (InterruptedException | ExecutionException e) {
      Throwable failure = e.getCause() == null ? e : e.getCause();
      boolean mayThrow =
          failure instanceof RuntimeException
              || Arrays.stream(method.getExceptionTypes()).anyMatch(it -> it.isInstance(failure));
      throw mayThrow ? failure : new CompletionException(failure);
    }
  }

  /** A script has called Java, which calls back. That cannot wait its turn, so it runs at once. */
  private static @Nullable Object runHere(Bridge bridge, Call.Work work, Type resultType) {
    try {
      return bridge.toJava.convert(work.run(bridge), 0, resultType, "The result");
    } catch (ClassCastException mismatch) {
      throw mismatch;
    } catch (RuntimeException thrown) {
      throw bridge.toException(thrown);
    } catch (ProgramExit exit) {
      bridge.session.stopWith(exit.code()); // In case the application's code catches everything.
      throw exit;
    }
  }

  private static @Nullable Object invokeDefault(Object proxy, Method method, Object[] arguments)
      throws Throwable {
    Class<?> owner = method.getDeclaringClass();
    if (Modifier.isPublic(owner.getModifiers())) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
        .unreflectSpecial(method, owner)
        .asFixedArity()
        .bindTo(proxy)
        .invokeWithArguments(arguments);
  }

  @SuppressWarnings("ReferenceEquality")
  private Object answerAsObject(Object proxy, String method, Object[] arguments) {
    return switch (method) {
      case "equals" -> proxy == arguments[0];
      case "hashCode" -> System.identityHashCode(proxy);
      default -> Types.raw(type).getSimpleName() + " of " + origin;
    };
  }

  private static Object[] spread(Object[] arguments) {
    List<Object> all = new ArrayList<>(Arrays.asList(arguments));
    Object rest = all.remove(all.size() - 1);
    for (int i = 0; i < Array.getLength(rest); i++) {
      all.add(Array.get(rest, i));
    }
    return all.toArray();
  }
}
