package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps Jackson out of the opaque values that lie inside what it converts. A copy of the mapper
 * writes a token for each, and the value is then put back in its token's place.
 */
final class JacksonShield {
  private static final String JACKSON_2 = "com.fasterxml.jackson.databind";
  private static final String JACKSON_3 = "tools.jackson.databind";

  /** The values of the conversion that is under way, by token. */
  private static final ThreadLocal<Map<Object, Object>> HIDDEN = new ThreadLocal<>();

  final Object mapper;

  JacksonShield(Object original, Set<Class<?>> opaque) {
    try {
      Class<?> javaType =
          original.getClass().getMethod("constructType", Type.class).getReturnType();
      boolean isVersion3 = javaType.getPackageName().equals(JACKSON_3);
      Object module =
          moduleFor(
              original, opaque, javaType.getClassLoader(), isVersion3 ? JACKSON_3 : JACKSON_2);
      mapper =
          isVersion3
              ? call(call(call(original, "rebuild"), "addModule", module), "build")
              : call(call(original, "copy"), "registerModule", module);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "opaque() needs a copy of the ObjectMapper, which cannot be made", e);
    }
  }

  private Object moduleFor(Object original, Set<Class<?>> opaque, ClassLoader loader, String root)
      throws ReflectiveOperationException {
    Class<?> converterType = loader.loadClass(root + ".util.Converter");
    Method constructType = original.getClass().getMethod("constructType", Type.class);
    Object input = constructType.invoke(original, Object.class);
    Object output = constructType.invoke(original, String.class);
    Object converter =
        Proxy.newProxyInstance(
            loader,
            new Class<?>[] {converterType},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "convert" -> hide(arguments[arguments.length - 1]);
                  case "getInputType" -> input;
                  case "getOutputType" -> output;
                  default -> method.invoke(this, arguments);
                });
    Object serializer =
        loader
            .loadClass(root + ".ser.std.StdDelegatingSerializer")
            .getConstructor(converterType)
            .newInstance(converter);
    Object module = loader.loadClass(root + ".module.SimpleModule").getConstructor().newInstance();
    for (Class<?> type : opaque) {
      call(module, "addSerializer", type, serializer);
    }
    return module;
  }

  /** Calls the first public method of that name that takes these arguments. */
  private static Object call(Object target, String name, Object... arguments)
      throws ReflectiveOperationException {
    for (Method method : target.getClass().getMethods()) {
      Class<?>[] types = method.getParameterTypes();
      if (method.getName().equals(name)
          && types.length == arguments.length
          && IntStream.range(0, types.length).allMatch(i -> types[i].isInstance(arguments[i]))) {
        return requireNonNull(method.invoke(target, arguments));
      }
    }
    throw new NoSuchMethodException(target.getClass().getName() + "." + name);
  }

  private static String hide(Object value) {
    String token = UUID.randomUUID().toString();
    requireNonNull(HIDDEN.get()).put(token, value);
    return token;
  }

  /** Runs a conversion by a shield's {@link #mapper}. */
  static @Nullable Object around(Supplier<@Nullable Object> conversion) {
    Map<Object, Object> outer = HIDDEN.get();
    Map<Object, Object> values = new HashMap<>();
    HIDDEN.set(values);
    try {
      Object form = conversion.get();
      return values.isEmpty() ? form : restore(form, values);
    } finally {
      HIDDEN.set(outer);
    }
  }

  private static @Nullable Object restore(@Nullable Object form, Map<Object, Object> values) {
    if (form instanceof Map<?, ?> members) {
      Map<Object, @Nullable Object> restored = new LinkedHashMap<>();
      members.forEach((name, member) -> restored.put(name, restore(member, values)));
      return restored;
    } else if (form instanceof Object[] elements) {
      return restore(Arrays.asList(elements), values);
    } else if (form instanceof List<?> elements) {
      return elements.stream().<@Nullable Object>map(element -> restore(element, values)).toList();
    }
    return form instanceof String ? values.getOrDefault(form, form) : form;
  }
}
