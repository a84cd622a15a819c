package dev.gyre.engine;

import java.util.LinkedHashMap;
import java.util.Map;

/** An error that a binding throws or passes to JavaScript. */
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
    this(type, message);
    properties.put("code", code);
  }

  /** One with no code. */
  public NodeError(Type type, String message) {
    super(message, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    this.type = type;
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
