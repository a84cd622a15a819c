package dev.gyre.node.binding.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Learns which host a client wants before an engine is made, since a program may take its time over
 * choosing the certificate. Whatever is wrong with the hello is left for the engine to report.
 */
final class ClientHello {
  private static final byte HANDSHAKE_RECORD = 22;
  private static final int RECORD_HEADER_BYTES = 5;
  private static final int VERSION_AND_RANDOM_BYTES = 34;
  private static final int SERVER_NAME_EXTENSION = 0;

  /** The JDK refuses a hello of half this size. */
  private static final int MOST_BYTES = 65_536;

  private ClientHello() {}

  /** Returns null if the hello is incomplete, and an empty name if it has none or is no hello. */
  static @Nullable String serverName(ByteBuffer firstBytes) {
    ByteBuffer records = firstBytes.slice();
    ByteBuffer message = ByteBuffer.allocate(records.remaining());
    while (message.position() < 4 || message.position() < 4 + (message.getInt(0) & 0xffffff)) {
      int at = records.position();
      if (records.hasRemaining() && records.get(at) != HANDSHAKE_RECORD) {
        return "";
      }
      if (records.remaining() < RECORD_HEADER_BYTES
          || records.remaining() < RECORD_HEADER_BYTES + records.getChar(at + 3)) {
        return records.limit() > MOST_BYTES ? "" : null;
      }
      take(records, 3);
      message.put(take(records, records.getChar()));
    }
    try {
      message.flip();
      return nameIn(take(message, message.getInt() & 0xffffff));
    } catch (BufferUnderflowException malformed) {
      return "";
    }
  }

  private static String nameIn(ByteBuffer hello) {
    take(hello, VERSION_AND_RANDOM_BYTES);
    take(hello, hello.get() & 0xff); // Session.
    take(hello, hello.getChar()); // Cipher suites.
    take(hello, hello.get() & 0xff); // Compression methods.
    ByteBuffer extensions = take(hello, hello.getChar());
    while (extensions.hasRemaining()) {
      int type = extensions.getChar();
      ByteBuffer extension = take(extensions, extensions.getChar());
      if (type == SERVER_NAME_EXTENSION) {
        take(extension, 3); // The list's length, and the kind of its only name.
        return ISO_8859_1.decode(take(extension, extension.getChar())).toString();
      }
    }
    return "";
  }

  private static ByteBuffer take(ByteBuffer from, int length) {
    if (length > from.remaining()) {
      throw new BufferUnderflowException();
    }
    ByteBuffer taken = from.slice(from.position(), length);
    from.position(from.position() + length);
    return taken;
  }
}
