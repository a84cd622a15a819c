package dev.gyre.loop;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * How a stream's bytes are cut into messages. Each framing has a limit, in bytes of a message
 * without its delimiter or length. They keep no state, so any number of streams can share one.
 *
 * <pre>{@code
 * Framing lines = Framing.lines(1024);
 * socket.read(lines, line -> socket.write(lines.frame(answerTo(line))), socket::end);
 * }</pre>
 */
public interface Framing {
  /** Lines that end in LF or CRLF. {@link #frame} ends them in LF. */
  static Delimited lines(int limit) {
    return new DelimitedFraming(new byte[] {'\n'}, limit, /* dropsReturn= */ true, false);
  }

  /** Messages that each end in {@code delimiter}. */
  static Delimited delimited(byte[] delimiter, int limit) {
    return new DelimitedFraming(delimiter.clone(), limit, /* dropsReturn= */ false, false);
  }

  /** Messages that each follow their length, in four bytes, the most significant first. */
  static Framing lengthPrefixed(int limit) {
    return lengthPrefixed(Integer.BYTES, limit);
  }

  /** As the shorter form, with a length of one to four bytes. */
  static Framing lengthPrefixed(int prefixBytes, int limit) {
    return new PrefixedFraming(prefixBytes, limit);
  }

  /** Messages of exactly {@code length} bytes, as after a header that has announced one. */
  static Framing fixed(int length) {
    return new FixedFraming(length);
  }

  /**
   * Takes the first message off {@code input}, as a view of it.
   *
   * @param searched how many of the remaining bytes an earlier call found too few
   * @return null, with the position unchanged, if the message is not whole yet
   * @throws SystemException {@code EMSGSIZE} as soon as it is known to be over the limit
   */
  @Nullable ByteBuffer take(ByteBuffer input, int searched);

  /** Whether what is left when the stream ends is a message, rather than an error. */
  default boolean takesRest() {
    return false;
  }

  /**
   * Gives the bytes to write for a message, whose position is not changed.
   *
   * @throws IllegalArgumentException if it is over the limit, or would not be read back as it is
   */
  ByteBuffer frame(ByteBuffer message);

  /** A framing by a delimiter. */
  interface Delimited extends Framing {
    /** Lets the last message go without its delimiter, as a file's last line may. */
    Framing orUntilEnd();
  }
}
