package dev.gyre.node;

import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** What the conversions need to know of Java's generic types. */
final class Types {
  private Types() {}

  static Class<?> raw(Type type) {
    if (type instanceof Class<?> plain) {
      return plain;
    } else if (type instanceof ParameterizedType generic) {
      return raw(generic.getRawType());
    } else if (type instanceof GenericArrayType array) {
      return raw(array.getGenericComponentType()).arrayType();
    }
    return raw(bound(type));
  }

  private static Type bound(Type type) {
    if (type instanceof WildcardType wildcard) {
      return wildcard.getUpperBounds()[0];
    }
    return type instanceof TypeVariable<?> variable ? variable.getBounds()[0] : type;
  }

  static Class<?> boxed(Class<?> type) {
    return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
  }

  /** A type's argument, or {@code Object} if it was given none. */
  static Type argument(Type type, int index) {
    return bound(type) instanceof ParameterizedType generic
        ? generic.getActualTypeArguments()[index]
        : Object.class;
  }

  static Type component(Type array) {
    return array instanceof GenericArrayType generic
        ? generic.getGenericComponentType()
        : raw(array).getComponentType();
  }

  /** The type of a member of {@code owner}, with the owner's arguments put for its variables. */
  static Type within(Type owner, Type member) {
    if (member instanceof TypeVariable<?> variable) {
      int index = List.<Type>of(raw(owner).getTypeParameters()).indexOf(variable);
      return index < 0 ? member : argument(owner, index);
    } else if (member instanceof ParameterizedType generic) {
      return new Parameterized(
          generic.getRawType(),
          Arrays.stream(generic.getActualTypeArguments()).map(it -> within(owner, it)).toList());
    }
    return member;
  }

  static boolean isFuture(Class<?> type) {
    return type == CompletableFuture.class || type == CompletionStage.class || type == Future.class;
  }

  /** The methods that an implementation of an interface must supply. */
  static List<Method> abstractMethods(Class<?> type) {
    return Arrays.stream(type.getMethods())
        .filter(method -> Modifier.isAbstract(method.getModifiers()) && !isOfObject(method))
        .toList();
  }

  /** Whether every object has this method. */
  static boolean isOfObject(Method method) {
    return Arrays.stream(Object.class.getMethods())
        .anyMatch(
            common ->
                common.getName().equals(method.getName())
                    && Arrays.equals(common.getParameterTypes(), method.getParameterTypes()));
  }

  private record Parameterized(Type raw, List<Type> arguments) implements ParameterizedType {
    @Override
    public Type[] getActualTypeArguments() {
      return arguments.toArray(Type[]::new);
    }

    @Override
    public Type getRawType() {
      return raw;
    }

    @Override
    public @Nullable Type getOwnerType() {
      return null;
    }
  }
}
