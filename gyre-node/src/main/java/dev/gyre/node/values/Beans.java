package dev.gyre.node.values;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The properties of an application's classes: a record's components, or else public fields, getters
 * and setters.
 */
public final class Beans {
  private static final Pattern GETTER = Pattern.compile("(?:get|is)(\\p{Lu}.*)");
  private static final Pattern SETTER = Pattern.compile("set(\\p{Lu}.*)");
  private static final Set<String> HIDING = Set.of("JsonIgnore", "JsonbTransient");

  /** Reads one property. */
  public interface Reader {
    @Nullable Object read(Object bean) throws ReflectiveOperationException;
  }

  /** Sets one property. */
  public interface Setter {
    void set(Object bean, @Nullable Object value) throws ReflectiveOperationException;
  }

  /** A property that can be set. */
  public record Writer(Type type, Setter setter) {}

  private record Properties(Map<String, Reader> readers, Map<String, Writer> writers) {}

  private static final ClassValue<Properties> PROPERTIES =
      new ClassValue<>() {
        @Override
        protected Properties computeValue(Class<?> type) {
          if (type.isRecord()) {
            return new Properties(components(type), Map.of());
          }
          return mayBeBean(type) ? find(type) : new Properties(Map.of(), Map.of());
        }
      };

  private Beans() {}

  /** By name. A class that is no bean has none. */
  public static Map<String, Reader> readers(Class<?> type) {
    return PROPERTIES.get(type).readers();
  }

  public static Map<String, Writer> writers(Class<?> type) {
    return PROPERTIES.get(type).writers();
  }

  public static boolean isOfJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  /**
   * A resource is not data, and the getters of a container, such as a JSON tree, are not its
   * content.
   */
  private static boolean mayBeBean(Class<?> type) {
    return !isOfJdk(type)
        && !type.isInterface()
        && !type.isSynthetic()
        && !Proxy.isProxyClass(type)
        && !AutoCloseable.class.isAssignableFrom(type)
        && !Iterable.class.isAssignableFrom(type);
  }

  private static Map<String, Reader> components(Class<?> type) {
    Map<String, Reader> readers = new LinkedHashMap<>();
    for (RecordComponent component : type.getRecordComponents()) {
      Method accessor = component.getAccessor();
      accessor.trySetAccessible();
      readers.put(component.getName(), record -> accessor.invoke(record));
    }
    return readers;
  }

  private static Properties find(Class<?> type) {
    Map<String, Reader> readers = new TreeMap<>();
    Map<String, Writer> writers = new TreeMap<>();
    for (Field field : type.getFields()) {
      if (isOwn(field) && !Modifier.isTransient(field.getModifiers())) {
        readers.put(field.getName(), field::get);
        if (!Modifier.isFinal(field.getModifiers())) {
          writers.put(field.getName(), new Writer(field.getGenericType(), field::set));
        }
      }
    }
    for (Method method : type.getMethods()) {
      boolean reads = method.getParameterCount() == 0 && method.getReturnType() != void.class;
      Matcher name = (reads ? GETTER : SETTER).matcher(method.getName());
      if (!name.matches() || method.isBridge() || !isOwn(method)) {
        continue;
      }
      if (reads) {
        readers.put(propertyOf(name), bean -> method.invoke(bean));
      } else if (method.getParameterCount() == 1) {
        Setter setter = (bean, value) -> method.invoke(bean, value);
        writers.put(propertyOf(name), new Writer(method.getGenericParameterTypes()[0], setter));
      }
    }
    for (String name : hiddenNames(type)) {
      readers.remove(name);
      writers.remove(name);
    }
    return new Properties(readers, writers);
  }

  private static <M extends AccessibleObject & Member> boolean isOwn(M member) {
    return !Modifier.isStatic(member.getModifiers())
        && !isOfJdk(member.getDeclaringClass())
        && member.trySetAccessible();
  }

  /**
   * What the application keeps out of its JSON, such as a password's hash, is kept from scripts.
   */
  private static Set<String> hiddenNames(Class<?> type) {
    Set<String> names = new HashSet<>();
    for (Class<?> each = type; each != null && !isOfJdk(each); each = each.getSuperclass()) {
      Stream.of(each.getDeclaredFields())
          .filter(Beans::isHidden)
          .map(Field::getName)
          .forEach(names::add);
      Stream.of(each.getDeclaredMethods())
          .filter(Beans::isHidden)
          .map(method -> GETTER.matcher(method.getName()))
          .filter(Matcher::matches)
          .forEach(name -> names.add(propertyOf(name)));
    }
    return names;
  }

  private static boolean isHidden(AnnotatedElement member) {
    return Stream.of(member.getAnnotations())
        .anyMatch(it -> HIDING.contains(it.annotationType().getSimpleName()));
  }

  /** As in JavaBeans, {@code getURL} is {@code URL}, and {@code getName} is {@code name}. */
  private static String propertyOf(Matcher accessor) {
    String name = accessor.group(1);
    boolean isAcronym = name.length() > 1 && Character.isUpperCase(name.charAt(1));
    return isAcronym ? name : Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }
}
