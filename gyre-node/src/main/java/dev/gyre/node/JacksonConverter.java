package dev.gyre.node;

import dev.gyre.node.values.Beans;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** An {@code ObjectMapper}, reached by reflection so that Gyre need not depend on Jackson. */
final class JacksonConverter implements Converter {
  /** These go on acting, and Gyre's own conversion is the only one that keeps them so. */
  private static final List<Class<?>> LIVE =
      List.of(
          CompletionStage.class,
          Throwable.class,
          AutoCloseable.class,
          Flow.Publisher.class,
          Proxy.class,
          ScriptValue.class);

  private final Object mapper;
  private final Method constructType;
  private final Method convertValue;
  private final @Nullable JacksonShield shield;

  JacksonConverter(Object mapper, Set<Class<?>> opaque) {
    this.mapper = mapper;
    try {
      constructType = mapper.getClass().getMethod("constructType", Type.class);
      convertValue =
          mapper.getClass().getMethod("convertValue", Object.class, constructType.getReturnType());
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          mapper.getClass().getName() + " is not Jackson's ObjectMapper", e);
    }
    shield = opaque.isEmpty() ? null : new JacksonShield(mapper, opaque);
  }

  /** One that leaves these classes alone, wherever in a value they are. */
  JacksonConverter sparing(Set<Class<?>> opaque) {
    return new JacksonConverter(mapper, opaque);
  }

  @Override
  public boolean handles(Class<?> type) {
    return !Beans.isOfJdk(type)
        && !type.isArray()
        && !type.isInterface()
        && JavaMembers.functionOf(type).isEmpty()
        && LIVE.stream().noneMatch(live -> live.isAssignableFrom(type));
  }

  @Override
  public @Nullable Object toForm(Object value) {
    return shield == null
        ? convert(mapper, value, Object.class)
        : JacksonShield.around(() -> convert(shield.mapper, value, Object.class));
  }

  @Override
  public @Nullable Object fromForm(Object value, Type wanted) {
    return convert(mapper, value, wanted);
  }

  private @Nullable Object convert(Object by, Object value, Type wanted) {
    try {
      return convertValue.invoke(by, value, constructType.invoke(mapper, wanted));
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof RuntimeException refusal
          ? refusal
          : new IllegalStateException(e);
    }
  }
}
