package dev.gyre.loop.http;

import dev.gyre.loop.http.parser.Grammar;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The fields of a head or of trailers, as they came. Names are matched in any case. */
public final class HttpHeaders {
  private static final int MOST_FIELDS = 1000;

  /** Names and values, in turn. */
  private final List<String> fields;

  HttpHeaders(List<String> fields) {
    this.fields = fields.size() > 2 * MOST_FIELDS ? fields.subList(0, 2 * MOST_FIELDS) : fields;
  }

  /** The first value of that name, or null if there is none. */
  public @Nullable String first(String name) {
    int at = find(name, 0);
    return at < 0 ? null : fields.get(at + 1);
  }

  /** Every value of that name, one for each line. */
  public List<String> all(String name) {
    List<String> values = new ArrayList<>();
    for (int at = find(name, 0); at >= 0; at = find(name, at + 2)) {
      values.add(fields.get(at + 1));
    }
    return values;
  }

  /** Gives each name and value, in order. */
  public void forEach(BiConsumer<String, String> action) {
    for (int at = 0; at < fields.size(); at += 2) {
      action.accept(fields.get(at), fields.get(at + 1));
    }
  }

  int count(String name) {
    int count = 0;
    for (int at = find(name, 0); at >= 0; at = find(name, at + 2)) {
      count++;
    }
    return count;
  }

  private int find(String name, int from) {
    for (int at = from; at < fields.size(); at += 2) {
      if (fields.get(at).equalsIgnoreCase(name)) {
        return at;
      }
    }
    return -1;
  }

  /** Throws unless a program may send this field. */
  static void checkOutgoing(String name, String value) {
    checkToken("A header's name", name);
    for (int i = 0; i < value.length(); i++) {
      if (!Grammar.isFieldText(value.charAt(i))) {
        throw new IllegalArgumentException(
            "The header %s cannot hold the character U+%04X"
                .formatted(name, (int) value.charAt(i)));
      }
    }
    if (name.equalsIgnoreCase("Content-Length") || name.equalsIgnoreCase("Transfer-Encoding")) {
      throw new IllegalArgumentException(name + " follows from the body, and cannot be set");
    }
  }

  static void checkToken(String what, String token) {
    boolean fits = !token.isEmpty();
    for (int i = 0; i < token.length(); i++) {
      fits &= Grammar.isToken(token.charAt(i));
    }
    if (!fits) {
      throw new IllegalArgumentException(what + " must be an HTTP token, not \"" + token + "\"");
    }
  }

  static boolean asksToClose(String name, String value) {
    return name.equalsIgnoreCase("Connection") && value.toLowerCase(Locale.ROOT).contains("close");
  }
}
