package dev.gyre.loop.http.parser;

import static dev.gyre.loop.http.parser.MalformedMessage.require;

import java.util.ArrayList;
import java.util.List;

/** Reads headers or trailers, up to the empty line that ends them. */
final class FieldSection {
  private static final int STRING_BYTES = 48;
  private static final String BAD_TOKEN = "INVALID_HEADER_TOKEN";

  private enum Part {
    LINE_START,
    NAME,
    BEFORE_VALUE,
    VALUE,
    LF,
    LAST_LF
  }

  private final BodyFraming framing;
  private final boolean lenient;
  private final int sizeLimit;
  private final StringBuilder text = new StringBuilder();
  private List<String> fields = new ArrayList<>();
  private Part part = Part.LINE_START;

  /** The name of the field whose value is in {@link #text}, or empty. */
  private String name = "";

  /** As in Node, the bytes of the target or reason, the names and the values, and no others. */
  private long size;

  private long takenBytes;

  FieldSection(BodyFraming framing, boolean lenient, int sizeLimit) {
    this.framing = framing;
    this.lenient = lenient;
    this.sizeLimit = sizeLimit;
  }

  /** Returns whether {@code c} ended the section. */
  boolean accept(int c) {
    switch (part) {
      case LINE_START -> {
        return startLine(c);
      }
      case NAME -> acceptName(c);
      case BEFORE_VALUE -> {
        if (!Grammar.isBlank(c)) {
          require(c != '\n' || lenient, BAD_TOKEN, "Invalid header value char");
          part = Part.VALUE;
          acceptValue(c);
        }
      }
      case VALUE -> acceptValue(c);
      case LF -> {
        require(c == '\n' || !text.isEmpty(), "STRICT", "Expected LF after CR");
        require(c == '\n', "LF_EXPECTED", "Missing expected LF after header value");
        part = Part.LINE_START;
      }
      case LAST_LF -> {
        require(c == '\n', "STRICT", "Expected LF after headers");
        return true;
      }
    }
    return false;
  }

  /** Counts text that came before the fields towards their limit. */
  void count(int bytes) {
    size += bytes;
    checkSize(0);
  }

  /** Refuses a head that is too large already, with {@code pending} bytes not yet counted. */
  void checkSize(int pending) {
    require(size + text.length() + pending < sizeLimit, "HEADER_OVERFLOW", "Header overflow");
  }

  /** About the memory of this section and of the largest before it. Short fields take the most. */
  long heldBytes() {
    return takenBytes + text.capacity() + bytesOfFields();
  }

  private long bytesOfFields() {
    return size + (long) fields.size() * STRING_BYTES;
  }

  /** Gives up the names and values, in turn, and makes ready for another section. */
  List<String> take() {
    List<String> taken = fields;
    takenBytes = Math.max(takenBytes, bytesOfFields());
    fields = new ArrayList<>();
    part = Part.LINE_START;
    size = 0;
    return taken;
  }

  private boolean startLine(int c) {
    if (Grammar.isBlank(c)) {
      require(!name.isEmpty(), "UNEXPECTED_SPACE", "Unexpected space after start line");
      require(lenient, BAD_TOKEN, "Unexpected whitespace after header value");
      // An obsolete folded line.
      part = text.isEmpty() ? Part.BEFORE_VALUE : Part.VALUE;
      return accept(c);
    }
    if (!name.isEmpty()) {
      endField();
    }
    if (c == '\n') {
      require(lenient, BAD_TOKEN, "Invalid header field char");
      return true;
    }
    if (c == '\r') {
      part = Part.LAST_LF;
    } else {
      part = Part.NAME;
      acceptName(c);
    }
    return false;
  }

  private void acceptName(int c) {
    if (Grammar.isToken(c)) {
      text.append((char) c);
      return;
    }
    name = text.toString();
    require(c != ' ' || !BodyFraming.dependsOn(name), BAD_TOKEN, "Invalid header field char");
    require(c == ':' && !name.isEmpty(), BAD_TOKEN, "Invalid header token");
    text.setLength(0);
    count(name.length());
    part = Part.BEFORE_VALUE;
  }

  private void acceptValue(int c) {
    if (c == '\r') {
      part = Part.LF;
    } else if (c == '\n') {
      require(lenient, "CR_EXPECTED", "Missing expected CR after header value");
      part = Part.LINE_START;
    } else {
      require(Grammar.isFieldText(c) || lenient, BAD_TOKEN, "Invalid header value char");
      text.append((char) c);
    }
  }

  private void endField() {
    int length = text.length();
    int end = length;
    while (end > 0 && Grammar.isBlank(text.charAt(end - 1))) {
      end--;
    }
    String value = text.substring(0, end);
    text.setLength(0);
    count(length);
    framing.note(name, value);
    fields.add(name);
    fields.add(value);
    name = "";
  }
}
