package dev.gyre.node;

import dev.gyre.engine.Args;
import dev.gyre.engine.Bytes;
import dev.gyre.engine.Engine;
import dev.gyre.engine.JsFunction;
import dev.gyre.node.values.Beans;
import dev.gyre.node.values.TextForms;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the application's values into those that the engine can pass to JavaScript. */
final class ToScript {
  private static final Duration RANGE_OF_DATES = Duration.ofDays(100_000_000);

  private final Bridge bridge;

  ToScript(Bridge bridge) {
    this.bridge = bridge;
  }

  List<Object> arguments(@Nullable Object[] values) {
    List<Object> converted = new ArrayList<>(values.length);
    for (Object value : values) {
      converted.add(convert(value, "An argument"));
    }
    return converted;
  }

  /** {@code name} is what an error calls the value. */
  Object convert(@Nullable Object value, String name) {
    return convert(value, Trail.of(name, bridge.session.settings.plan().memoryBytes()));
  }

  private Object convert(@Nullable Object value, Trail trail) {
    if (value == null) {
      return Engine.NULL;
    } else if (value instanceof String || value instanceof Boolean) {
      return value;
    }
    Converter converter = conversions().converterOf(value.getClass());
    return converter == null ? standard(value, trail) : converted(converter, value, trail);
  }

  private Conversions conversions() {
    return bridge.session.settings.conversions();
  }

  private Object converted(Converter converter, Object value, Trail trail) {
    Object form;
    try {
      form = converter.toForm(value);
    } catch (RuntimeException e) {
      throw trail.failure("was refused by its converter", e);
    }
    return form == null ? Engine.NULL : standard(form, trail);
  }

  private Object standard(Object value, Trail trail) {
    if (value instanceof Boolean) {
      return value;
    } else if (value instanceof Number number) {
      return number(number);
    } else if (value instanceof CharSequence || value instanceof Character) {
      return value.toString();
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (value instanceof Optional<?> optional) {
      return convert(optional.orElse(null), trail);
    } else if (value instanceof OptionalInt optional) {
      return optional.isPresent() ? optional.getAsInt() : Engine.NULL;
    } else if (value instanceof OptionalLong optional) {
      return optional.isPresent() ? number(optional.getAsLong()) : Engine.NULL;
    } else if (value instanceof OptionalDouble optional) {
      return optional.isPresent() ? optional.getAsDouble() : Engine.NULL;
    } else if (value instanceof byte[] bytes) {
      return made("toBuffer", (Object) bytes.clone());
    } else if (value instanceof ByteBuffer buffer) {
      return made("toBuffer", (Object) Bytes.readAll(buffer.duplicate()));
    } else if (value instanceof Instant instant) {
      return date(instant, trail);
    }
    return compound(value, trail);
  }

  private Object date(Instant instant, Trail trail) {
    if (Duration.between(Instant.EPOCH, instant).abs().compareTo(RANGE_OF_DATES) > 0) {
      throw trail.mismatch("is " + instant + ", which is beyond what a Date can hold");
    }
    return made("toDate", instant.toEpochMilli());
  }

  private static Object number(Number number) {
    if (number instanceof Long whole
        && (whole > Scalars.LARGEST_SAFE_INTEGER || whole < -Scalars.LARGEST_SAFE_INTEGER)) {
      return BigInteger.valueOf(whole);
    }
    return number instanceof BigDecimal decimal ? decimal.toString() : number;
  }

  private Object compound(Object value, Trail trail) {
    ScriptValue own = value instanceof ScriptValue it ? it : ScriptProxy.valueBehind(value);
    if (own != null && own.bridge().equals(bridge)) {
      return own.value();
    } else if (value instanceof ScriptValue) {
      throw trail.mismatch("belongs to another runtime");
    } else if (value instanceof Collection<?> collection) {
      return list(collection, trail);
    } else if (value.getClass().isArray()) {
      return list(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList(),
          trail);
    } else if (value instanceof Map<?, ?> map) {
      Map<String, Object> members = new LinkedHashMap<>();
      map.forEach((key, member) -> members.put("" + key, convert(member, trail.into("" + key))));
      return members;
    } else if (value instanceof Record record && !conversions().isOpaque(record.getClass())) {
      return members(record, Beans.readers(record.getClass()), trail);
    }
    return live(value, trail);
  }

  /** What goes on acting after it has been handed over. */
  private Object live(Object value, Trail trail) {
    if (value instanceof CompletionStage<?> stage) {
      return promise(stage);
    } else if (value instanceof Throwable exception) {
      return error(exception);
    } else if (value instanceof InputStream input) {
      return bridge.javaStreams.readable(input);
    } else if (value instanceof OutputStream output) {
      return bridge.javaStreams.writable(output);
    } else if (value instanceof Flow.Publisher<?> publisher) {
      return made("fromPublisher", new PublisherReader(bridge, publisher));
    }
    Object copy = conversions().isUncopied(value.getClass()) ? null : copy(value, trail);
    return copy == null ? bridge.javaObjects.wrap(value, /* isOffered= */ false) : copy;
  }

  @SuppressWarnings("JavaUtilDate") // The application's, and java.sql's have no toInstant().
  private @Nullable Object copy(Object value, Trail trail) {
    if (value instanceof Date date) {
      return date(Instant.ofEpochMilli(date.getTime()), trail);
    }
    Map<String, Beans.Reader> readers = Beans.readers(value.getClass());
    boolean isBean = !readers.isEmpty() && JavaMembers.functionOf(value.getClass()).isEmpty();
    return isBean ? members(value, readers, trail) : TextForms.textOf(value);
  }

  private List<Object> list(Collection<?> elements, Trail trail) {
    List<Object> list = new ArrayList<>(elements.size());
    for (Object element : elements) {
      list.add(convert(element, trail.into(list.size())));
    }
    return list;
  }

  private Map<String, Object> members(
      Object value, Map<String, Beans.Reader> readers, Trail trail) {
    Map<String, Object> members = new LinkedHashMap<>();
    readers.forEach(
        (name, reader) -> {
          Trail member = trail.into(name);
          try {
            members.put(name, convert(reader.read(value), member));
          } catch (ReflectiveOperationException e) {
            throw member.failure("cannot be read", e);
          }
        });
    return members;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes on to the promise.
  private Object promise(CompletionStage<?> stage) {
    Args parts = bridge.helper("defer").array(0);
    JsFunction settle = parts.function(1);
    stage.whenComplete(
        (result, failure) -> bridge.guest.post(() -> report(settle, failure, result)));
    return parts.value(0);
  }

  /** Calls a callback of Node's kind, with an error or else a value. */
  void report(JsFunction callback, @Nullable Throwable failure, @Nullable Object result) {
    if (failure != null) {
      callback.call(error(failure));
      return;
    }
    Object value;
    try {
      value = convert(result, "The result");
    } catch (RuntimeException unfit) {
      callback.call(error(unfit));
      return;
    }
    callback.call(null, value);
  }

  Object error(Throwable thrown) {
    Throwable exception =
        thrown instanceof CompletionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    JavaObjects.Held held = new JavaObjects.Held(exception);
    String message = exception.getMessage() == null ? exception.toString() : exception.getMessage();
    return exception instanceof JavaScriptException own
        ? made("toError", held, own.name(), message, own.code())
        : made("toError", held, exception.getClass().getName(), message, "ERR_JAVA_EXCEPTION");
  }

  private Object made(String helper, @Nullable Object... arguments) {
    return bridge.helper(helper, arguments).value(0);
  }
}
