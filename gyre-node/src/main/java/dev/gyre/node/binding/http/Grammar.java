package dev.gyre.node.binding.http;

/** The classes of bytes in RFC 9110. */
final class Grammar {
  private static final int DELETE = 0x7f;
  private static final boolean[] TOKEN = new boolean[256];

  static {
    for (int c = '!'; c < DELETE; c++) {
      TOKEN[c] = "\"(),/:;<=>?@[\\]{}".indexOf(c) < 0;
    }
  }

  private Grammar() {}

  static boolean isToken(int c) {
    return TOKEN[c];
  }

  static boolean isFieldText(int c) {
    return c >= ' ' ? c != DELETE : c == '\t';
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
