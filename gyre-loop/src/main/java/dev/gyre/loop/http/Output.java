package dev.gyre.loop.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers small pieces into one write. All connections of a server or client share it, so an idle
 * one holds no buffer.
 */
final class Output {
  private static final int CAPACITY = 16 * 1024;

  private final byte[] bytes = new byte[CAPACITY];
  private final ByteBuffer view = ByteBuffer.wrap(bytes);
  private int length;
  private @Nullable Connection owner;

  Output to(Connection connection) {
    if (!connection.equals(owner)) {
      flush();
      owner = connection;
    }
    return this;
  }

  /** Its characters must each fit a byte. */
  Output text(String text) {
    int size = text.length();
    if (size > CAPACITY - length) {
      return bytes(ISO_8859_1.encode(text));
    }
    for (int i = 0; i < size; i++) {
      bytes[length + i] = (byte) text.charAt(i);
    }
    length += size;
    return this;
  }

  Output fields(List<String> namesAndValues) {
    for (int at = 0; at < namesAndValues.size(); at += 2) {
      text(namesAndValues.get(at)).text(": ").text(namesAndValues.get(at + 1)).text("\r\n");
    }
    return this;
  }

  /** The position of {@code data} is not changed. */
  Output bytes(ByteBuffer data) {
    int size = data.remaining();
    if (size > CAPACITY - length) {
      writeGathered();
    }
    if (size > CAPACITY) {
      requireNonNull(owner).write(data);
    } else {
      data.get(data.position(), bytes, length, size);
      length += size;
    }
    return this;
  }

  void flush() {
    writeGathered();
    owner = null;
  }

  private void writeGathered() {
    if (length > 0) {
      view.clear().limit(length);
      length = 0;
      requireNonNull(owner).write(view);
    }
  }
}
