package dev.gyre.node;

import dev.gyre.engine.Args;
import dev.gyre.engine.Bytes;
import dev.gyre.engine.Engine;
import dev.gyre.engine.JsFunction;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the application's values into those that the engine can pass to JavaScript. */
final class ToScript {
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
    return convert(value, Trail.of(name));
  }

  private Object convert(@Nullable Object value, Trail trail) {
    if (value == null) {
      return Engine.NULL;
    } else if (value instanceof String || value instanceof Boolean) {
      return value;
    } else if (value instanceof Number number) {
      return number(number);
    } else if (value instanceof CharSequence || value instanceof Character) {
      return value.toString();
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (value instanceof Optional<?> optional) {
      return convert(optional.orElse(null), trail);
    } else if (value instanceof byte[] bytes) {
      return made("toBuffer", (Object) bytes.clone());
    } else if (value instanceof ByteBuffer buffer) {
      return made("toBuffer", (Object) Bytes.readAll(buffer.duplicate()));
    } else if (value instanceof Instant instant) {
      return made("toDate", instant.toEpochMilli());
    }
    return compound(value, trail);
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
    } else if (value instanceof Record record) {
      return members(record, trail);
    }
    return live(value);
  }

  /** What goes on acting after it has been handed over. */
  private Object live(Object value) {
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
    return bridge.javaObjects.wrap(value, /* isOffered= */ false);
  }

  private List<Object> list(Collection<?> elements, Trail trail) {
    List<Object> list = new ArrayList<>(elements.size());
    for (Object element : elements) {
      list.add(convert(element, trail.into(list.size())));
    }
    return list;
  }

  private Map<String, Object> members(Record record, Trail trail) {
    Map<String, Object> members = new LinkedHashMap<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      Trail member = trail.into(component.getName());
      Method accessor = component.getAccessor();
      accessor.trySetAccessible();
      try {
        members.put(component.getName(), convert(accessor.invoke(record), member));
      } catch (ReflectiveOperationException e) {
        ClassCastException refusal = member.mismatch("cannot be read: " + e);
        refusal.initCause(e);
        throw refusal;
      }
    }
    return members;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes on to the promise.
  private Object promise(CompletionStage<?> stage) {
    Args parts = bridge.helper("defer").array(0);
    JsFunction settle = parts.function(1);
    stage.whenComplete((result, failure) -> bridge.post(() -> report(settle, failure, result)));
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
