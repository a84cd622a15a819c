package dev.gyre.sim;

import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedMethods;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/** Gives each run of a test what JUnit gives a test: a new instance, set up and torn down. */
final class TestLife {
  private final ExtensionContext context;
  private final List<Object> originals;
  private final List<List<Method>> before = new ArrayList<>();
  private final List<List<Method>> after = new ArrayList<>();

  /** The body of one run. */
  interface Body {
    void runOn(Object instance) throws Throwable;
  }

  TestLife(ExtensionContext context) {
    this.context = context;
    originals = context.getRequiredTestInstances().getAllInstances();
    for (Object original : originals) {
      Class<?> type = original.getClass();
      before.add(findAnnotatedMethods(type, BeforeEach.class, HierarchyTraversalMode.TOP_DOWN));
      after.add(findAnnotatedMethods(type, AfterEach.class, HierarchyTraversalMode.BOTTOM_UP));
    }
  }

  /** Gives the first thing that was thrown, if any. */
  @Nullable Throwable live(Body body) {
    List<Object> instances = newInstances();
    Throwable failure = null;
    try {
      for (int depth = 0; depth < instances.size(); depth++) {
        for (Method method : before.get(depth)) {
          context.getExecutableInvoker().invoke(method, instances.get(depth));
        }
      }
      body.runOn(instances.get(instances.size() - 1));
    } catch (Throwable thrown) {
      failure = thrown;
    }
    for (int depth = instances.size() - 1; depth >= 0; depth--) {
      for (Method method : after.get(depth)) {
        try {
          context.getExecutableInvoker().invoke(method, instances.get(depth));
        } catch (Throwable thrown) {
          failure = failure == null ? thrown : failure;
        }
      }
    }
    return failure;
  }

  /** The outermost first. A class that has asked for one instance keeps it. */
  private List<Object> newInstances() {
    List<Object> instances = new ArrayList<>();
    Object outer = null;
    for (Object original : originals) {
      outer = isShared(original.getClass()) ? original : renew(original, outer);
      instances.add(outer);
    }
    return instances;
  }

  private boolean isShared(Class<?> type) {
    for (ExtensionContext at = context; at != null; at = at.getParent().orElse(null)) {
      if (at.getTestClass().equals(Optional.of(type))) {
        return at.getTestInstanceLifecycle().equals(Optional.of(TestInstance.Lifecycle.PER_CLASS));
      }
    }
    return false;
  }

  /** Fields that other extensions have filled in, such as a {@code @TempDir}, are carried over. */
  private Object renew(Object original, @Nullable Object outer) {
    Constructor<?> constructor =
        Stream.of(original.getClass().getDeclaredConstructors())
            .filter(it -> !it.isSynthetic())
            .findFirst()
            .orElseThrow();
    Object fresh = context.getExecutableInvoker().invoke(constructor, outer);
    try {
      for (Class<?> type = original.getClass(); type != null; type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers())
              && !field.getType().isPrimitive()
              && field.trySetAccessible()
              && (field.get(fresh) == null || field.isAnnotationPresent(RegisterExtension.class))) {
            field.set(fresh, field.get(original));
          }
        }
      }
    } catch (IllegalAccessException e) {
      throw new ExtensionConfigurationException("Cannot make another " + original.getClass(), e);
    }
    return fresh;
  }
}
