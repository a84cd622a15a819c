package dev.gyre.node;

import dev.gyre.engine.Args;
import dev.gyre.engine.Bytes;
import dev.gyre.node.guest.ListArgs;
import dev.gyre.node.values.Beans;
import dev.gyre.node.values.PlainData;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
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
    Trail trail = Trail.of(name, bridge.session.settings.plan().memoryBytes());
    if (mayBeData(Types.raw(type)) && !isPrimitive(values, index)) {
      Args flat = bridge.helper("flatten", values.value(index));
      if (!flat.isNullish(0)) {
        return convert(new ListArgs(List.of(PlainData.of(flat.array(0)))), 0, type, trail);
      }
    }
    return convert(values, index, type, trail);
  }

  private static boolean mayBeData(Class<?> target) {
    return target != Void.class
        && target != void.class
        && !Types.isFuture(target)
        && !ScriptProxy.canImplement(target);
  }

  private @Nullable Object convert(Args values, int index, Type type, Trail trail) {
    Class<?> target = Types.raw(type);
    if (target == Void.class || target == void.class) {
      return null;
    } else if (target == Optional.class) {
      return Optional.ofNullable(convert(values, index, Types.argument(type, 0), trail));
    } else if (Types.isFuture(target)) {
      return future(inScript(values.value(index)), Types.argument(type, 0));
    } else if (values.isNullish(index)) {
      if (target.isPrimitive()) {
        throw mismatch(trail, "null or undefined", target);
      }
      return null;
    }
    Converter converter = bridge.session.settings.conversions().converterOf(target);
    if (converter == null) {
      return standard(values, index, type, trail);
    }
    Object form = standard(values, index, converter.form(), trail);
    try {
      return target.isInstance(form) ? form : converter.fromForm(form, type);
    } catch (RuntimeException e) {
      throw trail.failure("cannot become " + target.getName(), e);
    }
  }

  private Object standard(Args values, int index, Type type, Trail trail) {
    if (values.isString(index)) {
      String text = values.string(index);
      trail.charge(text.length());
      return scalar(text, Types.raw(type), trail);
    }
    Object value = values.value(index);
    if (isPrimitive(values, index)) {
      return scalar(value, Types.raw(type), trail);
    }
    return value instanceof PlainData data ? data(data, type, trail) : object(value, type, trail);
  }

  private Object data(PlainData data, Type type, Trail trail) {
    Object converted =
        data.isArray() ? list(data.values(), type, trail) : members(data, type, trail);
    return converted != null
        ? converted
        : object(bridge.helper("copyOf", data.toScript()).value(0), type, trail);
  }

  /** A value as a script's helper can take it. */
  private static Object inScript(Object value) {
    return value instanceof PlainData data ? data.toScript() : value;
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
          case "bytes" -> bytes(facts.bytes(2), target, trail);
          case "date" -> date(facts.int64(2), target);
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
      return new ScriptValue(bridge, bridge.guest.keep(value), facts.string(1));
    } else if (target == InputStream.class || target == Flow.Publisher.class) {
      Args cursor = bridge.helper("openCursor", value, target == InputStream.class);
      if (cursor.isNullish(0)) {
        return null;
      }
      Object kept = bridge.guest.keep(cursor.value(0));
      return target == InputStream.class
          ? new ScriptInputStream(new ScriptCursor(bridge, kept, byte[].class))
          : new ScriptPublisher(new ScriptCursor(bridge, kept, Types.argument(type, 0)));
    } else if (!hasMembers) {
      return null;
    } else if (!ScriptProxy.canImplement(target)) {
      return members(value, type, trail);
    }
    Object kept = bridge.guest.keep(value);
    boolean isCallback = kind.equals("function") && Types.abstractMethods(target).size() == 1;
    return ScriptProxy.create(
        type,
        bridge.session,
        new ScriptValue(bridge, kept, facts.string(1)),
        (into, name, arguments) ->
            into.helper("callMember", kept, isCallback ? null : name, arguments));
  }

  /** The forms that are made of an object's members. */
  private @Nullable Object members(Object value, Type type, Trail trail) {
    Class<?> target = Types.raw(type);
    if (target.isRecord()) {
      return record(value, type, trail);
    } else if (isMap(target)) {
      return map(value, type, trail);
    }
    return Beans.writers(target).isEmpty() ? null : bean(value, type, trail);
  }

  @SuppressWarnings("JavaUtilDate") // The application has asked for one.
  private static Object date(long millis, Class<?> target) {
    return target == Date.class ? new Date(millis) : Instant.ofEpochMilli(millis);
  }

  private static boolean isMap(Class<?> target) {
    return target.isAssignableFrom(LinkedHashMap.class);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The future is the converted value.
  private Object future(Object value, Type type) {
    Call<@Nullable Object> call = new Call<>(type, into -> into.helper("toPromise", value));
    bridge.session.adopt(call);
    bridge.runner.follow(call.work.run(bridge), call);
    return call;
  }

  private static Object bytes(ByteBuffer shared, Class<?> target, Trail trail) {
    trail.charge(shared.remaining());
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
    Args entries = entriesOf(value, hasNumberKeys);
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < entries.count(); i += 2) {
      Object key = convert(entries, i, keyType, trail.into("<key>"));
      map.put(key, convert(entries, i + 1, Types.argument(type, 1), trail.into("" + key)));
    }
    return map;
  }

  private Args entriesOf(Object value, boolean hasNumberKeys) {
    return value instanceof PlainData data && !hasNumberKeys
        ? data.values()
        : bridge.helper("entries", inScript(value), hasNumberKeys).array(0);
  }

  /** A property that the object lacks keeps its default. */
  private Object bean(Object value, Type type, Trail trail) {
    Class<?> target = Types.raw(type);
    Args entries = entriesOf(value, /* hasNumberKeys= */ false);
    try {
      Constructor<?> constructor = target.getDeclaredConstructor();
      constructor.trySetAccessible();
      Object bean = constructor.newInstance();
      for (int i = 0; i < entries.count(); i += 2) {
        String name = entries.isString(i) ? entries.string(i) : "";
        Beans.Writer writer = Beans.writers(target).get(name);
        if (writer != null) {
          Type wanted = Types.within(type, writer.type());
          writer.setter().set(bean, convert(entries, i + 1, wanted, trail.into(name)));
        }
      }
      return bean;
    } catch (ReflectiveOperationException e) {
      throw trail.failure("cannot become " + target.getName(), e);
    }
  }

  private Object record(Object value, Type type, Trail trail) {
    Class<?> target = Types.raw(type);
    RecordComponent[] components = target.getRecordComponents();
    List<String> names = Arrays.stream(components).map(RecordComponent::getName).toList();
    Args members =
        value instanceof PlainData data
            ? data.pick(names)
            : bridge.helper("pick", value, names).array(0);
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
      throw trail.failure("cannot become " + target.getName(), e);
    }
  }

  private static ClassCastException mismatch(Trail trail, String what, Class<?> target) {
    return trail.mismatch("is " + what + ", which cannot become " + target.getTypeName());
  }
}
