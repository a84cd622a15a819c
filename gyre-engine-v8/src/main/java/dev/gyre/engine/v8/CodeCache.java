package dev.gyre.engine.v8;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Compiled code, by the text that it was made from. Safe from any thread. */
final class CodeCache {
  /** V8 checks only the length of the text. */
  record Key(String name, long fingerprint) {}

  private final boolean keepsInMemory;
  private final Map<Key, ByteBuffer> code = new ConcurrentHashMap<>();

  CodeCache(boolean keepsInMemory) {
    this.keepsInMemory = keepsInMemory;
  }

  @Nullable Key keyOf(String name, List<String> parameters, String text) {
    if (!keepsInMemory) {
      return null;
    }
    byte[] bytes = text.getBytes(UTF_8);
    CRC32 first = new CRC32();
    CRC32C second = new CRC32C();
    first.update(bytes);
    second.update(bytes);
    return new Key(name, (first.getValue() << 32 | second.getValue()) + parameters.hashCode());
  }

  @Nullable ByteBuffer find(Key key) {
    return code.get(key);
  }

  boolean wants(Key key) {
    return keepsInMemory;
  }

  void put(Key key, ByteBuffer lent) {
    code.put(key, ByteBuffer.allocate(lent.remaining()).put(lent).flip());
  }

  void flush() {}
}
