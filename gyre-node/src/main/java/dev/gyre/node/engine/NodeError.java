package dev.gyre.node.engine;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An error that a binding throws or passes to JavaScript. A {@code SystemException} needs no such
 * wrapping: it arrives as Node's error, with {@code errno}, {@code code}, {@code syscall} and
 * {@code path}. Any other exception is a bug in Gyre, and arrives as {@code
 * ERR_INTERNAL_ASSERTION}.
 */
public final class NodeError extends RuntimeException {
  /** The JavaScript class of the error. */
  public enum Type {
    ERROR,
    TYPE_ERROR,
    RANGE_ERROR,
    SYNTAX_ERROR
  }

  private final Type type;
  private final Map<String, Object> properties = new LinkedHashMap<>();

  public NodeError(String code, String message) {
    this(Type.ERROR, code, message);
  }

  public NodeError(Type type, String code, String message) {
    super(message, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    this.type = type;
    properties.put("code", code);
  }

  /** Adds a property to the error. */
  public NodeError with(String name, Object value) {
    properties.put(name, value);
    return this;
  }

  public Type type() {
    return type;
  }

  public Map<String, Object> properties() {
    return properties;
  }
}
