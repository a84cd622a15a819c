package dev.gyre.loop.http.parser;

/** Why the peer's bytes are not HTTP, in the words that Node uses. */
public final class MalformedMessage extends RuntimeException {
  public final String code;
  public final String reason;

  MalformedMessage(String code, String reason) {
    super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    this.code = "HPE_" + code;
    this.reason = reason;
  }

  static void require(boolean condition, String code, String reason) {
    if (!condition) {
      throw new MalformedMessage(code, reason);
    }
  }
}
