package dev.gyre.loop.http.parser;

/** The classes of bytes in RFC 9110. */
public final class Grammar {
  private static final int DELETE = 0x7f;
  private static final boolean[] TOKEN = new boolean[256];

  static {
    for (int c = '!'; c < DELETE; c++) {
      TOKEN[c] = "\"(),/:;<=>?@[\\]{}".indexOf(c) < 0;
    }
  }

  private Grammar() {}

  public static boolean isToken(int c) {
    return c < TOKEN.length && TOKEN[c];
  }

  public static boolean isFieldText(int c) {
    return c >= ' ' ? c != DELETE && c <= 0xff : c == '\t';
  }

  static boolean isVisibleAscii(int c) {
    return c > ' ' && c < DELETE;
  }

  static boolean isBlank(int c) {
    return c == ' ' || c == '\t';
  }

  static boolean isLineBreak(int c) {
    return c == '\r' || c == '\n';
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  static boolean isLetter(int c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  }
}
