package dev.gyre.loop.http.parser;

import static dev.gyre.loop.http.parser.MalformedMessage.require;

/** Reads the line before a chunk: its size, and extensions, which are checked and dropped. */
final class ChunkLine {
  private static final int EXTENSIONS_LIMIT = 16 * 1024;
  private static final String BAD_SIZE = "INVALID_CHUNK_SIZE";
  private static final String BAD_EXTENSION = "Invalid character in chunk extensions";

  private enum Part {
    FIRST_DIGIT,
    SIZE,
    AFTER_SIZE,
    EXTENSION_START,
    NAME,
    VALUE,
    QUOTED,
    ESCAPED,
    AFTER_QUOTED,
    LF
  }

  private final boolean lenient;
  private Part part = Part.FIRST_DIGIT;
  private long size;
  private int extensionBytes;

  ChunkLine(boolean lenient) {
    this.lenient = lenient;
  }

  /** Returns whether {@code c} ended the line. */
  boolean accept(int c) {
    switch (part) {
      case FIRST_DIGIT, SIZE -> {
        return acceptSize(c);
      }
      case AFTER_SIZE -> {
        if (lenient && Grammar.isBlank(c)) {
          return false;
        }
        require(isDelimiter(c), BAD_SIZE, "Invalid character in chunk size");
        return acceptDelimiter(c, "Missing expected CR after chunk size");
      }
      case LF -> {
        require(c == '\n', "STRICT", "Expected LF after chunk size");
        return true;
      }
      default -> {
        return acceptExtension(c);
      }
    }
  }

  /** Gives up the size, and makes ready for another line. */
  long take() {
    long taken = size;
    part = Part.FIRST_DIGIT;
    size = 0;
    extensionBytes = 0;
    return taken;
  }

  private boolean acceptSize(int c) {
    int digit = Character.digit(c, 16);
    if (digit < 0) {
      require(part == Part.SIZE, BAD_SIZE, "Invalid character in chunk size");
      part = Part.AFTER_SIZE;
      return accept(c);
    }
    require(size <= Long.MAX_VALUE >> 4, BAD_SIZE, "Chunk size overflow");
    size = size << 4 | digit;
    part = Part.SIZE;
    return false;
  }

  private boolean acceptExtension(int c) {
    boolean quoted = part == Part.QUOTED || part == Part.ESCAPED;
    // As in Node, names and values count towards the limit, and what separates them does not.
    if (quoted || (c != '=' && !isDelimiter(c))) {
      require(
          ++extensionBytes <= EXTENSIONS_LIMIT,
          "CHUNK_EXTENSIONS_OVERFLOW",
          "Chunk extensions overflow");
    }
    if (quoted) {
      require(Grammar.isFieldText(c), "STRICT", BAD_EXTENSION + " quoted value");
      boolean plain = part == Part.ESCAPED || (c != '"' && c != '\\');
      part = plain ? Part.QUOTED : c == '"' ? Part.AFTER_QUOTED : Part.ESCAPED;
      return false;
    }
    if (part == Part.EXTENSION_START) {
      require(c != ' ' && c != '\r', "STRICT", BAD_EXTENSION);
      part = Part.NAME;
    }
    if (isDelimiter(c)) {
      String after = part == Part.NAME ? "name" : "value";
      return acceptDelimiter(c, "Missing expected CR after chunk extension " + after);
    }
    require(part != Part.AFTER_QUOTED, "STRICT", BAD_EXTENSION + " quote value");
    if (part == Part.NAME) {
      require(c == '=' || Grammar.isToken(c), "STRICT", BAD_EXTENSION + " name");
      part = c == '=' ? Part.VALUE : part;
    } else {
      require(c == '"' || Grammar.isToken(c), "STRICT", BAD_EXTENSION + " value");
      part = c == '"' ? Part.QUOTED : part;
    }
    return false;
  }

  private static boolean isDelimiter(int c) {
    return c == ';' || Grammar.isLineBreak(c);
  }

  private boolean acceptDelimiter(int c, String bareLineFeedComplaint) {
    if (c == '\n') {
      require(lenient, "CR_EXPECTED", bareLineFeedComplaint);
      return true;
    }
    part = c == ';' ? Part.EXTENSION_START : Part.LF;
    return false;
  }
}
