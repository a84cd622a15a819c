package dev.gyre.loop.spi;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Signal;
import dev.gyre.loop.SystemException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's handling of signals. A native handler may not run Java code, so every backend needs
 * this. It is reached by reflection because javac's warning about {@code sun.misc} cannot be
 * suppressed.
 */
public final class JvmSignals {
  private static final String SIGNAL = "sun.misc.Signal";
  private static final String HANDLER = "sun.misc.SignalHandler";

  /** Handles signals in place of {@link #handleInJvm}, and under the same contract. */
  public interface Router {
    Runnable handle(Signal signal, Runnable action);
  }

  private static volatile @Nullable Router router;

  private JvmSignals() {}

  /** For the owner of the whole process, who can take signals that the JVM keeps. */
  public static void routeThrough(Router owner) {
    router = owner;
  }

  /** Has another thread run {@code action} for each signal. The result undoes this. */
  public static Runnable handle(Signal signal, Runnable action) {
    Router owner = router;
    return owner == null ? handleInJvm(signal, action) : owner.handle(signal, action);
  }

  /** As {@link #handle}, by the JVM's means alone. */
  public static Runnable handleInJvm(Signal signal, Runnable action) {
    if (signal == Signal.SIGKILL || signal == Signal.SIGSTOP) {
      throw new SystemException(ErrorCode.EINVAL, "sigaction");
    } else if (signal == Signal.SIGBUS) {
      throw unsupported(null); // The JVM needs it for mapped files, yet would give it away.
    }
    InvocationHandler forward =
        (proxy, method, arguments) -> {
          if (method.getDeclaringClass() == Object.class) {
            return method.invoke(action, arguments);
          }
          action.run();
          return null;
        };
    try {
      Class<?>[] type = {Class.forName(HANDLER)};
      Object handler = Proxy.newProxyInstance(JvmSignals.class.getClassLoader(), type, forward);
      Object previous = install(signal, handler);
      return () -> install(signal, previous);
    } catch (ClassNotFoundException e) {
      throw unsupported(e);
    }
  }

  /** Lets the signal do what it does to any process, with no shutdown hooks. */
  public static void useSystemDefault(Signal signal) {
    try {
      install(signal, Class.forName(HANDLER).getField("SIG_DFL").get(null));
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  private static Object install(Signal signal, Object handler) {
    try {
      Class<?> type = Class.forName(SIGNAL);
      Object named = type.getConstructor(String.class).newInstance(signal.name().substring(3));
      return type.getMethod("handle", type, Class.forName(HANDLER)).invoke(null, named, handler);
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  private static SystemException unsupported(@Nullable Exception cause) {
    SystemException failure = new SystemException(ErrorCode.ENOTSUP, "sigaction");
    if (cause != null) {
      failure.addSuppressed(cause);
    }
    return failure;
  }
}
