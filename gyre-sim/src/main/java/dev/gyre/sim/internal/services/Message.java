package dev.gyre.sim.internal.services;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * One thing that a run says to a service, or hears from it.
 *
 * @param link which look-up, connection or command it belongs to, counting from 1
 * @param number a command's descriptor, unless the kind says otherwise
 * @param bytes one character for each
 */
public record Message(Kind kind, int link, int number, String bytes) {
  /** The run's requests, and then the replies. */
  public enum Kind {
    LOOKUP,
    CONNECT,
    SPAWN,
    SEND,
    SHUTDOWN,
    CLOSE,
    /** Its number is the signal. */
    KILL,
    /** Replies follow. Its number says at which listening they came, and its bytes when. */
    WAIT,
    /** After a look-up, it holds the addresses. */
    OPENED,
    /** Its number is the errno. */
    FAILED,
    DATA,
    END,
    /** Its number is the exit code. */
    EXITED,
    /** Its number is the signal. */
    KILLED
  }

  static Message of(Kind kind, int link, int number) {
    return new Message(kind, link, number, "");
  }

  static Message of(Kind kind, int link, int number, ByteBuffer bytes) {
    return new Message(kind, link, number, ISO_8859_1.decode(bytes).toString());
  }

  static Message ofText(Kind kind, int link, String text) {
    return of(kind, link, 0, UTF_8.encode(text));
  }

  ByteBuffer buffer() {
    return ISO_8859_1.encode(bytes);
  }

  String text() {
    return UTF_8.decode(buffer()).toString();
  }

  boolean isReply() {
    return kind.compareTo(Kind.WAIT) > 0;
  }
}
