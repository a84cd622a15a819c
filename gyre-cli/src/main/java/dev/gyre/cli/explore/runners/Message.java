package dev.gyre.cli.explore.runners;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.gyre.cli.explore.results.TestError;
import dev.gyre.cli.explore.results.TestId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** The JSON that passes between the search and an adapter. A field that is missing is empty. */
public record Message(Map<String, Object> fields) {
  public static Message parse(String json) {
    try {
      return new Message(JSON.std.mapFrom(json));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String json() {
    try {
      return JSON.std.asString(fields);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String text(String name) {
    return fields.get(name) instanceof String text ? text : "";
  }

  public int number(String name) {
    return fields.get(name) instanceof Number number ? number.intValue() : 0;
  }

  public List<String> texts(String name) {
    return fields.get(name) instanceof List<?> items
        ? items.stream().map(String::valueOf).toList()
        : List.of();
  }

  public TestId test() {
    return new TestId(text("file"), texts("path"), number("occurrence"));
  }

  public TestError error() {
    return new TestError(text("name"), text("message"), texts("frames"), text("within"));
  }
}
