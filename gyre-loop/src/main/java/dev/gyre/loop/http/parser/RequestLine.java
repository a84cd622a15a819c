package dev.gyre.loop.http.parser;

import static dev.gyre.loop.http.parser.MalformedMessage.require;

import java.util.List;

/** Reads {@code GET /path HTTP/1.1}, and refuses it at the first byte that cannot belong. */
final class RequestLine implements StartLine {
  /** Those that Node knows, in the order of its parser's numbers, which packages rely on. */
  static final List<String> METHODS =
      List.of(
          ("DELETE GET HEAD POST PUT CONNECT OPTIONS TRACE COPY LOCK MKCOL MOVE PROPFIND PROPPATCH"
                  + " SEARCH UNLOCK BIND REBIND UNBIND ACL REPORT MKACTIVITY CHECKOUT MERGE M-SEARCH"
                  + " NOTIFY SUBSCRIBE UNSUBSCRIBE PATCH PURGE MKCALENDAR LINK UNLINK SOURCE QUERY")
              .split(" ", -1));

  static final int CONNECT = METHODS.indexOf("CONNECT");

  private enum Part {
    METHOD,
    BEFORE_TARGET,
    SCHEME,
    TARGET,
    VERSION,
    CR,
    LF
  }

  private final Version version;
  private final boolean lenient;
  private final StringBuilder target = new StringBuilder();
  private Part part = Part.METHOD;

  /** The first method that begins with the {@link #methodLength} bytes read so far. */
  private int method;

  private int methodLength;

  RequestLine(Version version, boolean lenient) {
    this.version = version;
    this.lenient = lenient;
  }

  @Override
  public boolean accept(int c) {
    switch (part) {
      case METHOD -> acceptMethod(c);
      case BEFORE_TARGET -> startTarget(c);
      case SCHEME -> acceptScheme(c);
      case TARGET -> {
        return acceptTarget(c);
      }
      case VERSION -> {
        if ((c != ' ' || version.isStarted()) && version.accept(c)) {
          part = Part.CR;
        }
      }
      case CR -> {
        if (lenient && c == '\n') {
          return true;
        }
        require(c == '\r', "INVALID_VERSION", "Expected CRLF after version");
        part = Part.LF;
      }
      case LF -> {
        require(c == '\n', "STRICT", "Expected CRLF after version");
        return true;
      }
    }
    return false;
  }

  private void acceptMethod(int c) {
    String candidate = METHODS.get(method);
    if (methodLength == candidate.length()) {
      require(c == ' ', "INVALID_METHOD", "Expected space after method");
      part = Part.BEFORE_TARGET;
      return;
    }
    for (; method < METHODS.size(); method++) {
      String next = METHODS.get(method);
      if (next.length() > methodLength
          && next.charAt(methodLength) == c
          && next.regionMatches(0, candidate, 0, methodLength)) {
        methodLength++;
        return;
      }
    }
    // HTTP/2 opens with the pseudo-method PRI.
    boolean http2 = methodLength == 2 && candidate.startsWith("PR") && c == 'I';
    require(!http2, "PAUSED_H2_UPGRADE", "Pause on PRI/Upgrade");
    throw new MalformedMessage("INVALID_METHOD", "Invalid method encountered");
  }

  private void startTarget(int c) {
    if (c == ' ') {
      return;
    }
    boolean schemeless = c == '/' || c == '*' || (method == CONNECT && Grammar.isVisibleAscii(c));
    require(schemeless || Grammar.isLetter(c), "INVALID_URL", "Unexpected start char in url");
    target.append((char) c);
    part = schemeless ? Part.TARGET : Part.SCHEME;
  }

  private void acceptScheme(int c) {
    require(
        !Grammar.isBlank(c) && !Grammar.isLineBreak(c), "INVALID_URL", "Invalid characters in url");
    int colon = target.indexOf(":", Math.max(0, target.length() - 2));
    boolean fits = colon < 0 ? c == ':' || Grammar.isLetter(c) : c == '/';
    require(fits, "INVALID_URL", "Unexpected char in url schema");
    target.append((char) c);
    if (colon >= 0 && target.length() == colon + "://".length()) {
      part = Part.TARGET;
    }
  }

  private boolean acceptTarget(int c) {
    if (Grammar.isVisibleAscii(c)) {
      target.append((char) c);
    } else if (c == ' ') {
      part = Part.VERSION;
    } else {
      require(c != '\t' && c != '\f', "INVALID_URL", "Invalid characters in url");
      if (!Grammar.isLineBreak(c)) {
        String where = target.indexOf("?") < 0 ? "path" : "query";
        throw new MalformedMessage("INVALID_URL", "Invalid char in url " + where);
      }
      version.setUnstated();
      part = Part.LF;
      return c == '\n';
    }
    return false;
  }

  @Override
  public int code() {
    return method;
  }

  @Override
  public CharSequence text() {
    return target;
  }

  @Override
  public void reset() {
    part = Part.METHOD;
    method = 0;
    methodLength = 0;
    target.setLength(0);
  }
}
