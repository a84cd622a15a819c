package dev.gyre.engine;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** What a binding offers to the built-in modules. */
public final class Exports {
  private final Map<String, Object> members = new LinkedHashMap<>();

  public Exports() {}

  public void function(String name, NativeFunction function) {
    members.put(name, function);
  }

  /** A function with no result. */
  public void action(String name, Consumer<Args> action) {
    function(
        name,
        args -> {
          action.accept(args);
          return null;
        });
  }

  public void value(String name, Object value) {
    members.put(name, value);
  }

  public Map<String, Object> members() {
    return members;
  }
}
