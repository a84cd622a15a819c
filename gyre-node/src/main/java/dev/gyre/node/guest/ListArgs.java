package dev.gyre.node.guest;

import dev.gyre.engine.Args;
import dev.gyre.engine.Engine;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NodeError;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A script's values that have been copied to Java already. */
public final class ListArgs implements Args {
  /** A value that has stayed with the script. */
  public interface Foreign {
    Args elements();

    ByteBuffer bytes();

    JsFunction function(Use use);
  }

  /** The three ways in which {@link Args} takes a function. */
  public enum Use {
    FUNCTION,
    CALLBACK,
    LISTENER
  }

  private final List<?> values;

  /** Null stands for {@code undefined}. */
  public ListArgs(List<?> values) {
    this.values = values;
  }

  private @Nullable Object at(int index) {
    return index < values.size() ? values.get(index) : null;
  }

  @Override
  public int count() {
    return values.size();
  }

  @Override
  public boolean isNullish(int index) {
    return Engine.NULL.equals(value(index));
  }

  @Override
  public boolean isString(int index) {
    return at(index) instanceof String;
  }

  @Override
  public boolean bool(int index) {
    Object value = at(index);
    if (value instanceof Number number) {
      return Math.abs(number.doubleValue()) > 0;
    }
    return !isNullish(index) && !Boolean.FALSE.equals(value) && !"".equals(value);
  }

  @Override
  public int int32(int index) {
    return (int) int64(index);
  }

  @Override
  public long int64(int index) {
    return (long) number(index);
  }

  @Override
  public double number(int index) {
    return handle(index, Number.class).doubleValue();
  }

  @Override
  public String string(int index) {
    return handle(index, String.class);
  }

  @Override
  public ByteBuffer bytes(int index) {
    return handle(index, Foreign.class).bytes();
  }

  @Override
  public ByteBuffer pin(int index, JsFunction callback) {
    throw new UnsupportedOperationException("A copy of a buffer cannot be pinned");
  }

  @Override
  public Args array(int index) {
    return handle(index, Foreign.class).elements();
  }

  @Override
  public List<String> strings(int index) {
    Args elements = array(index);
    return IntStream.range(0, elements.count()).mapToObj(elements::string).toList();
  }

  @Override
  public JsFunction function(int index) {
    return handle(index, Foreign.class).function(Use.FUNCTION);
  }

  @Override
  public JsFunction callback(int index) {
    return handle(index, Foreign.class).function(Use.CALLBACK);
  }

  @Override
  public JsFunction listener(int index) {
    return handle(index, Foreign.class).function(Use.LISTENER);
  }

  @Override
  public <T> T handle(int index, Class<T> type) {
    Object value = value(index);
    if (!type.isInstance(value)) {
      throw new NodeError(
          NodeError.Type.TYPE_ERROR,
          "ERR_INVALID_ARG_TYPE",
          "Argument " + index + " must be a " + type.getSimpleName());
    }
    return type.cast(value);
  }

  @Override
  public Object value(int index) {
    return Objects.requireNonNullElse(at(index), Engine.NULL);
  }
}
