package dev.gyre.loop.http.parser;

import static dev.gyre.loop.http.parser.MalformedMessage.require;

/**
 * What a message's headers say about where its body ends and what follows it. Anything that two
 * parsers could read differently is refused, since that is how requests are smuggled.
 */
final class BodyFraming {
  private static final String CONTENT_LENGTH = "content-length";
  private static final String TRANSFER_ENCODING = "transfer-encoding";
  private static final String UPGRADE = "upgrade";
  private static final String BAD_LENGTH = "INVALID_CONTENT_LENGTH";
  private static final String BAD_ENCODING = "INVALID_TRANSFER_ENCODING";

  private final boolean request;
  private final boolean lenient;

  /** Negative when none is stated. */
  long contentLength = -1;

  boolean transferEncoded;
  boolean chunked;
  boolean asksToClose;
  boolean asksToKeepAlive;
  private boolean asksToUpgrade;
  private boolean namesUpgrade;

  BodyFraming(boolean request, boolean lenient) {
    this.request = request;
    this.lenient = lenient;
  }

  static boolean dependsOn(String name) {
    return name.equalsIgnoreCase(CONTENT_LENGTH)
        || name.equalsIgnoreCase(TRANSFER_ENCODING)
        || name.equalsIgnoreCase(UPGRADE)
        || isConnection(name);
  }

  void note(String name, String value) {
    if (name.equalsIgnoreCase(CONTENT_LENGTH)) {
      noteLength(value);
    } else if (name.equalsIgnoreCase(TRANSFER_ENCODING)) {
      noteCodings(value);
    } else if (value.isEmpty()) {
      return;
    } else if (isConnection(name)) {
      noteOptions(value);
    } else if (name.equalsIgnoreCase(UPGRADE)) {
      namesUpgrade = true;
    }
  }

  boolean offersUpgrade() {
    return asksToUpgrade && namesUpgrade;
  }

  void reset() {
    contentLength = -1;
    transferEncoded = false;
    chunked = false;
    asksToClose = false;
    asksToKeepAlive = false;
    asksToUpgrade = false;
    namesUpgrade = false;
  }

  private static boolean isConnection(String name) {
    return name.equalsIgnoreCase("connection") || name.equalsIgnoreCase("proxy-connection");
  }

  private void noteLength(String value) {
    require(
        lenient || !transferEncoded,
        BAD_LENGTH,
        "Content-Length can't be present with Transfer-Encoding");
    require(!value.isEmpty(), BAD_LENGTH, "Empty Content-Length");
    require(contentLength < 0, "UNEXPECTED_CONTENT_LENGTH", "Duplicate Content-Length");
    long length = 0;
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      require(Grammar.isDigit(c), BAD_LENGTH, "Invalid character in Content-Length");
      require(length < Long.MAX_VALUE / 10, BAD_LENGTH, "Content-Length overflow");
      length = length * 10 + c - '0';
    }
    contentLength = length;
  }

  private void noteCodings(String value) {
    require(
        lenient || contentLength < 0,
        BAD_ENCODING,
        "Transfer-Encoding can't be present with Content-Length");
    if (value.isEmpty()) {
      return;
    }
    transferEncoded = true;
    for (String coding : value.split(",", -1)) {
      require(
          !chunked || !request || lenient,
          BAD_ENCODING,
          "Invalid `Transfer-Encoding` header value");
      chunked = coding.trim().equalsIgnoreCase("chunked");
    }
  }

  private void noteOptions(String value) {
    for (String padded : value.split(",", -1)) {
      String option = padded.trim();
      asksToClose |= option.equalsIgnoreCase("close");
      asksToKeepAlive |= option.equalsIgnoreCase("keep-alive");
      asksToUpgrade |= option.equalsIgnoreCase(UPGRADE);
    }
  }
}
