package dev.gyre.node;

import dev.gyre.engine.Args;
import dev.gyre.engine.Bytes;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** Makes Java's values from JavaScript's. What does not fit throws {@link ClassCastException}. */
final class ToJava {
  private static final int LONGEST_QUOTED = 40;

  private final Bridge bridge;

  ToJava(Bridge bridge) {
    this.bridge = bridge;
  }

  static boolean isPrimitive(Args values, int index) {
    Object value = values.value(index);
    return value instanceof Number
        || value instanceof Boolean
        || values.isString(index)
        || values.isNullish(index);
  }

  /** {@code name} is what an error calls the value. */
  @Nullable Object convert(Args values, int index, Type type, String name) {
    return convert(values, index, type, Trail.of(name));
  }

  private @Nullable Object convert(Args values, int index, Type type, Trail trail) {
    Class<?> target = Types.raw(type);
    if (target == Void.class || target == void.class) {
      return null;
    } else if (target == Optional.class) {
      return Optional.ofNullable(convert(values, index, Types.argument(type, 0), trail));
    } else if (Types.isFuture(target)) {
      return future(values.value(index), Types.argument(type, 0));
    } else if (values.isNullish(index)) {
      if (target.isPrimitive()) {
        throw mismatch(trail, "null or undefined", target);
      }
      return null;
    } else if (isPrimitive(values, index)) {
      return scalar(
          values.isString(index) ? values.string(index) : values.value(index), target, trail);
    }
    return object(values.value(index), type, trail);
  }

  private static Object scalar(Object value, Class<?> target, Trail trail) {
    Object fitted = Scalars.fit(value, Types.boxed(target));
    if (fitted != null) {
      return fitted;
    } else if (value instanceof String text) {
      throw mismatch(
          trail,
          text.length() > LONGEST_QUOTED ? "a string" : "the string \"" + text + "\"",
          target);
    }
    throw mismatch(trail, String.valueOf(Scalars.fit(value, Object.class)), target);
  }

  private Object object(Object value, Type type, Trail trail) {
    Class<?> target = Types.raw(type);
    // Its kind, what to call it, and what a value of that kind holds.
    Args facts = bridge.helper("classify", value).array(0);
    String kind = facts.string(0);
    Object converted =
        switch (kind) {
          case "bigint" -> scalar(new BigInteger(facts.string(2)), target, trail);
          case "bytes" -> bytes(facts.bytes(2), target);
          case "date" -> Instant.ofEpochMilli(facts.int64(2));
          case "java" -> facts.handle(2, JavaObjects.Held.class).value();
          case "list" -> list(facts.array(2), type, trail);
          case "promise" -> target == Object.class ? future(value, Object.class) : null;
          case "error" -> target.isRecord() ? null : bridge.toException(value);
          case "map", "plain" -> isMap(target) ? map(value, type, trail) : null;
          case "huge" -> throw trail.mismatch("is an array too long to convert");
          default -> null;
        };
    if (!Types.boxed(target).isInstance(converted)) {
      converted = asTargetAsks(value, facts, type, trail);
    }
    if (converted == null) {
      throw mismatch(trail, facts.string(1), target);
    }
    return converted;
  }

  /** The forms that any object may take, and so only the target can choose. */
  private @Nullable Object asTargetAsks(Object value, Args facts, Type type, Trail trail) {
    Class<?> target = Types.raw(type);
    String kind = facts.string(0);
    boolean hasMembers = List.of("plain", "instance", "error", "function").contains(kind);
    if (target == Object.class) {
      return new ScriptValue(bridge, value, facts.string(1));
    } else if (target == InputStream.class || target == Flow.Publisher.class) {
      Args cursor = bridge.helper("openCursor", value, target == InputStream.class);
      if (cursor.isNullish(0)) {
        return null;
      }
      return target == InputStream.class
          ? new ScriptInputStream(new ScriptCursor(bridge, cursor.value(0), byte[].class))
          : new ScriptPublisher(new ScriptCursor(bridge, cursor.value(0), Types.argument(type, 0)));
    } else if (!hasMembers) {
      return null;
    } else if (target.isRecord()) {
      return record(value, type, trail);
    } else if (isMap(target)) {
      return map(value, type, trail);
    } else if (!ScriptProxy.canImplement(target)) {
      return null;
    }
    boolean isCallback = kind.equals("function") && Types.abstractMethods(target).size() == 1;
    return ScriptProxy.create(
        type,
        bridge.session,
        new ScriptValue(bridge, value, facts.string(1)),
        (into, name, arguments) ->
            into.helper("callMember", value, isCallback ? null : name, arguments));
  }

  private static boolean isMap(Class<?> target) {
    return target.isAssignableFrom(LinkedHashMap.class);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The future is the converted value.
  private Object future(Object value, Type type) {
    Call<@Nullable Object> call = new Call<>(type, into -> into.helper("toPromise", value));
    bridge.session.adopt(call);
    bridge.follow(call.work.run(bridge), call);
    return call;
  }

  private static Object bytes(ByteBuffer shared, Class<?> target) {
    byte[] copy = Bytes.readAll(shared);
    return target == ByteBuffer.class ? ByteBuffer.wrap(copy) : copy;
  }

  private @Nullable Object list(Args elements, Type type, Trail trail) {
    Class<?> target = Types.raw(type);
    boolean isList = target.isAssignableFrom(ArrayList.class);
    if (!isList && !target.isArray() && !target.isAssignableFrom(LinkedHashSet.class)) {
      return null;
    }
    Type elementType = target.isArray() ? Types.component(type) : Types.argument(type, 0);
    List<@Nullable Object> list = new ArrayList<>(elements.count());
    for (int i = 0; i < elements.count(); i++) {
      list.add(convert(elements, i, elementType, trail.into(i)));
    }
    if (!target.isArray()) {
      return isList ? list : new LinkedHashSet<>(list);
    }
    Object array = Array.newInstance(target.getComponentType(), list.size());
    for (int i = 0; i < list.size(); i++) {
      Array.set(array, i, list.get(i));
    }
    return array;
  }

  private Object map(Object value, Type type, Trail trail) {
    Type keyType = Types.argument(type, 0);
    boolean hasNumberKeys = Number.class.isAssignableFrom(Types.raw(keyType));
    Args entries = bridge.helper("entries", value, hasNumberKeys).array(0);
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < entries.count(); i += 2) {
      Object key = convert(entries, i, keyType, trail.into("<key>"));
      map.put(key, convert(entries, i + 1, Types.argument(type, 1), trail.into("" + key)));
    }
    return map;
  }

  private Object record(Object value, Type type, Trail trail) {
    Class<?> target = Types.raw(type);
    RecordComponent[] components = target.getRecordComponents();
    List<String> names = Arrays.stream(components).map(RecordComponent::getName).toList();
    Args members = bridge.helper("pick", value, names).array(0);
    @Nullable Object[] arguments = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      Type componentType = Types.within(type, components[i].getGenericType());
      arguments[i] = convert(members, i, componentType, trail.into(names.get(i)));
    }
    try {
      Constructor<?> constructor =
          target.getDeclaredConstructor(
              Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
      constructor.trySetAccessible();
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      ClassCastException refusal =
          trail.mismatch("cannot become " + target.getName() + ": " + cause);
      refusal.initCause(cause);
      throw refusal;
    }
  }

  private static ClassCastException mismatch(Trail trail, String what, Class<?> target) {
    return trail.mismatch("is " + what + ", which cannot become " + target.getTypeName());
  }
}
