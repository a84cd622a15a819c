package dev.gyre.loop.http.parser;

import static dev.gyre.loop.http.parser.MalformedMessage.require;

/** Reads {@code HTTP/1.1} and its like, a byte at a time. */
final class Version {
  private static final String NAME = "HTTP/";

  private final boolean lenient;
  private int length;
  int major;
  int minor;

  Version(boolean lenient) {
    this.lenient = lenient;
  }

  /** Returns whether {@code c} was the last byte. */
  boolean accept(int c) {
    int index = length++;
    switch (index - NAME.length()) {
      case 0 -> major = digit(c, "Invalid major version");
      case 1 -> require(c == '.', "INVALID_VERSION", "Expected dot");
      case 2 -> {
        minor = digit(c, "Invalid minor version");
        require(lenient || isKnown(), "INVALID_VERSION", "Invalid HTTP version");
        length = 0;
        return true;
      }
      default ->
          require(c == NAME.charAt(index), "INVALID_CONSTANT", "Expected HTTP/, RTSP/ or ICE/");
    }
    return false;
  }

  boolean isStarted() {
    return length > 0;
  }

  /** A request line that names no version is from HTTP/0.9. */
  void setUnstated() {
    major = 0;
    minor = 9;
  }

  boolean keepsAliveByDefault() {
    return major > 0 && minor > 0;
  }

  private boolean isKnown() {
    int number = major * 10 + minor;
    return number == 11 || number == 10 || number == 9 || number == 20;
  }

  private static int digit(int c, String complaint) {
    require(Grammar.isDigit(c), "INVALID_VERSION", complaint);
    return c - '0';
  }
}
