package dev.gyre.loop.http.parser;

import static dev.gyre.loop.http.parser.MalformedMessage.require;

/** Reads {@code HTTP/1.1 200 OK}. */
final class StatusLine implements StartLine {
  private static final int STATUS_DIGITS = 3;

  private enum Part {
    VERSION,
    BEFORE_STATUS,
    STATUS,
    AFTER_STATUS,
    REASON,
    LF
  }

  private final Version version;
  private final boolean lenient;
  private final StringBuilder reason = new StringBuilder();
  private Part part = Part.VERSION;
  private int status;
  private int digits;

  StatusLine(Version version, boolean lenient) {
    this.version = version;
    this.lenient = lenient;
  }

  @Override
  public boolean accept(int c) {
    switch (part) {
      case VERSION -> part = version.accept(c) ? Part.BEFORE_STATUS : part;
      case BEFORE_STATUS -> {
        require(c == ' ', "INVALID_VERSION", "Expected space after version");
        part = Part.STATUS;
      }
      case STATUS -> {
        require(Grammar.isDigit(c), "INVALID_STATUS", "Invalid status code");
        status = status * 10 + c - '0';
        part = ++digits == STATUS_DIGITS ? Part.AFTER_STATUS : part;
      }
      case AFTER_STATUS -> {
        require(c == ' ' || Grammar.isLineBreak(c), "INVALID_STATUS", "Invalid response status");
        part = Part.REASON;
        return c != ' ' && acceptReason(c);
      }
      case REASON -> {
        return acceptReason(c);
      }
      case LF -> {
        require(c == '\n', "STRICT", "Expected LF after CR");
        return true;
      }
    }
    return false;
  }

  private boolean acceptReason(int c) {
    if (c == '\n') {
      require(lenient, "CR_EXPECTED", "Missing expected CR after response line");
      return true;
    }
    if (c == '\r') {
      part = Part.LF;
    } else {
      reason.append((char) c);
    }
    return false;
  }

  @Override
  public int code() {
    return status;
  }

  @Override
  public CharSequence text() {
    return reason;
  }

  @Override
  public void reset() {
    part = Part.VERSION;
    status = 0;
    digits = 0;
    reason.setLength(0);
  }
}
