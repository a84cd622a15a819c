package dev.gyre.trace;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object on one line of a trace. A field that is missing or mistyped names that line. */
final class Fields {
  private final long line;
  private final Map<String, @Nullable Object> values = new HashMap<>();

  /** Reads the object at whose opening brace the parser stands. */
  Fields(JsonParser parser, long line) throws IOException {
    this.line = line;
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      parser.nextToken();
      values.put(name, value(parser));
    }
  }

  private @Nullable Object value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> new Fields(parser, line);
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(parser));
        }
        yield items;
      }
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT -> parser.getLongValue();
      case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  boolean is(String name, Object expected) {
    return expected.equals(values.get(name));
  }

  String text(String name) throws TraceFileException {
    return required(name, optionalText(name));
  }

  @Nullable String optionalText(String name) throws TraceFileException {
    return typed(name, values.get(name), String.class, "a string");
  }

  long number(String name) throws TraceFileException {
    return required(name, optionalNumber(name));
  }

  long numberOrZero(String name) throws TraceFileException {
    Long number = optionalNumber(name);
    return number == null ? 0 : number;
  }

  @Nullable Long optionalNumber(String name) throws TraceFileException {
    return typed(name, values.get(name), Long.class, "a whole number");
  }

  @Nullable Fields optionalObject(String name) throws TraceFileException {
    return typed(name, values.get(name), Fields.class, "an object");
  }

  List<Fields> objects(String name) throws TraceFileException {
    List<Fields> objects = new ArrayList<>();
    List<?> items = required(name, typed(name, values.get(name), List.class, "an array"));
    for (Object item : items) {
      objects.add(required(name, typed(name, item, Fields.class, "an array of objects")));
    }
    return objects;
  }

  <E extends Enum<E>> E word(String name, E[] choices) throws TraceFileException {
    String word = text(name);
    for (E choice : choices) {
      if (Words.of(choice).equals(word)) {
        return choice;
      }
    }
    throw new TraceFileException(line, "\"" + name + "\" has a value that is not known");
  }

  private <T> @Nullable T typed(String name, @Nullable Object value, Class<T> type, String expected)
      throws TraceFileException {
    if (value != null && !type.isInstance(value)) {
      throw new TraceFileException(line, "\"" + name + "\" must be " + expected);
    }
    return type.cast(value);
  }

  private <T> T required(String name, @Nullable T value) throws TraceFileException {
    if (value == null) {
      throw new TraceFileException(line, "\"" + name + "\" is missing");
    }
    return value;
  }
}
