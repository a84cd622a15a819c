package dev.gyre.engine.graal;

import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What weighing needs to know of a class.
 *
 * @param isWorlds false for code, which worlds share, and for all that leads to the application
 * @param bytes about the size of an instance, or of an array's element
 * @param references each reads one of an instance's references
 */
record Layout(boolean isWorlds, int bytes, List<Reader> references) {
  interface Reader {
    @Nullable Object read(Object instance) throws Throwable;
  }

  private static final int HEADER_BYTES = 12;
  private static final int REFERENCE_BYTES = 4;
  private static final Layout FOREIGN = new Layout(/* isWorlds= */ false, 0, List.of());

  private static final List<String> OWN_PACKAGES =
      List.of(
          "com.oracle.truffle.js.",
          "com.oracle.truffle.api.strings.",
          "com.oracle.truffle.api.impl.Frame",
          "com.oracle.truffle.api.object.",
          "org.graalvm.collections.",
          "org.graalvm.shadowed.com.ibm.icu.",
          "java.text.",
          "java.util.",
          "java.nio.Heap",
          "java.nio.Direct",
          "java.math.");
  private static final Set<Class<?>> OWN_CLASSES =
      Set.of(String.class, StringBuilder.class, Integer.class, Long.class, Double.class);
  private static final List<Class<?>> SHARED =
      List.of(
          Node.class,
          Shape.class,
          JSContext.class,
          JSFunctionData.class,
          TruffleLanguage.class,
          Enum.class,
          Executor.class);

  // GraalJS itself cannot do without Unsafe, and nothing else reads the JDK's own fields.
  private static final MethodHandle OFFSET = unsafe("objectFieldOffset", long.class, Field.class);
  private static final MethodHandle READ =
      unsafe("getObject", Object.class, Object.class, long.class);

  private static final ClassValue<Layout> LAYOUTS =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          return type.isArray()
              ? new Layout(/* isWorlds= */ true, bytesOf(type.getComponentType()), List.of())
              : find(type);
        }
      };

  static Layout of(Class<?> type) {
    return LAYOUTS.get(type);
  }

  void forEachReference(Object object, Consumer<@Nullable Object> action) {
    for (Reader reference : references) {
      try {
        action.accept(reference.read(object));
      } catch (RuntimeException | Error unchecked) {
        throw unchecked;
      } catch (Throwable impossible) {
        throw new AssertionError(impossible);
      }
    }
  }

  private static Layout find(Class<?> type) {
    boolean isOwn =
        OWN_CLASSES.contains(type) || OWN_PACKAGES.stream().anyMatch(type.getName()::startsWith);
    if (!isOwn || SHARED.stream().anyMatch(it -> it.isAssignableFrom(type))) {
      return FOREIGN;
    }
    int bytes = HEADER_BYTES;
    List<Reader> references = new ArrayList<>();
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      for (Field field : each.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          bytes += bytesOf(field.getType());
          if (!field.getType().isPrimitive() && each != Reference.class) {
            references.add(readerOf(field));
          }
        }
      }
    }
    return new Layout(/* isWorlds= */ true, (bytes + 7) & ~7, references);
  }

  private static int bytesOf(Class<?> type) {
    if (type == byte.class || type == boolean.class) {
      return 1;
    } else if (type == char.class || type == short.class) {
      return 2;
    }
    return type == long.class || type == double.class ? 8 : REFERENCE_BYTES;
  }

  /** Unsafe refuses records and lambdas. GraalJS keeps a promise's callbacks in records. */
  private static Reader readerOf(Field field) {
    Class<?> owner = field.getDeclaringClass();
    if (owner.isRecord() || owner.isHidden()) {
      return field.trySetAccessible() ? field::get : instance -> null;
    }
    long offset = offsetOf(field);
    return instance -> (Object) READ.invokeExact(instance, offset);
  }

  private static long offsetOf(Field field) {
    try {
      return (long) OFFSET.invokeExact(field);
    } catch (Throwable e) {
      throw new LinkageError("Cannot find where " + field + " is", e);
    }
  }

  private static MethodHandle unsafe(String name, Class<?> result, Class<?>... parameters) {
    try {
      Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      return MethodHandles.lookup()
          .bind(instance.get(null), name, MethodType.methodType(result, parameters));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JDK has no Unsafe." + name, e);
    }
  }
}
