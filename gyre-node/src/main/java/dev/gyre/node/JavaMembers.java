package dev.gyre.node;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the methods of a class that scripts may call: the public ones, less those of Object. */
final class JavaMembers {
  /** A script's value fits several of these, and the earlier is the better fit. */
  private static final List<Class<?>> PREFERRED =
      List.of(Integer.class, Long.class, Double.class, String.class);

  private static final Comparator<Executable> BEST_FIRST =
      Comparator.comparing(Executable::isVarArgs)
          .thenComparingInt(JavaMembers::rank)
          .thenComparing(Executable::toString);

  private static final ClassValue<Map<String, List<Executable>>> INSTANCE_METHODS =
      new ClassValue<>() {
        @Override
        protected Map<String, List<Executable>> computeValue(Class<?> type) {
          return methods(type, /* wantStatic= */ false);
        }
      };

  private JavaMembers() {}

  static Map<String, List<Executable>> instanceMethods(Class<?> type) {
    return INSTANCE_METHODS.get(type);
  }

  static Map<String, List<Executable>> staticMethods(Class<?> type) {
    return methods(type, /* wantStatic= */ true);
  }

  static List<Executable> constructors(Class<?> type) {
    return Arrays.<Executable>stream(type.getConstructors())
        .filter(Executable::trySetAccessible)
        .sorted(BEST_FIRST)
        .toList();
  }

  /** The one method of a lambda or of an anonymous class that could be one; otherwise none. */
  static List<Executable> functionOf(Class<?> type) {
    if (!(type.isSynthetic() || type.isAnonymousClass()) || type.getInterfaces().length == 0) {
      return List.of();
    }
    List<Method> methods = Types.abstractMethods(type.getInterfaces()[0]);
    return methods.size() == 1
        ? instanceMethods(type).getOrDefault(methods.get(0).getName(), List.of())
        : List.of();
  }

  private static Map<String, List<Executable>> methods(Class<?> type, boolean wantStatic) {
    Map<String, List<Executable>> byName = new TreeMap<>();
    // A lambda's own method has lost its generic types, which its interface still has.
    (type.isSynthetic() ? supertypes(type).skip(1) : supertypes(type))
        .flatMap(each -> Arrays.stream(each.getMethods()))
        .filter(method -> Modifier.isStatic(method.getModifiers()) == wantStatic)
        .filter(method -> !wantStatic || method.getDeclaringClass().isAssignableFrom(type))
        .filter(method -> !method.isBridge() && !Types.isOfObject(method))
        .filter(Method::trySetAccessible)
        .forEach(
            method ->
                add(method, byName.computeIfAbsent(method.getName(), name -> new ArrayList<>())));
    byName.values().forEach(overloads -> overloads.sort(BEST_FIRST));
    return byName;
  }

  private static void add(Method method, List<Executable> overloads) {
    Class<?>[] parameters = method.getParameterTypes();
    if (overloads.stream().noneMatch(it -> Arrays.equals(it.getParameterTypes(), parameters))) {
      overloads.add(method);
    }
  }

  /**
   * The type first. A class of a closed module can be called only through its public supertypes.
   */
  private static Stream<Class<?>> supertypes(Class<?> type) {
    Stream<Class<?>> direct =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()));
    return Stream.concat(Stream.of(type), direct.flatMap(JavaMembers::supertypes));
  }

  private static int rank(Executable executable) {
    int rank = 0;
    for (Class<?> parameter : executable.getParameterTypes()) {
      int index = PREFERRED.indexOf(Types.boxed(parameter));
      rank += index >= 0 ? index : PREFERRED.size() + (parameter == Object.class ? 1 : 0);
    }
    return rank;
  }
}
