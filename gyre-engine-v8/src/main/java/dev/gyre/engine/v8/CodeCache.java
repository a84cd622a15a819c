package dev.gyre.engine.v8;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Compiled code, by the text that it was made from: that of the built-ins from the build, and that
 * of programs from earlier runs in this process. Safe from any thread.
 */
final class CodeCache {
  private static final long MOST_BYTES =
      Math.min(Runtime.getRuntime().maxMemory() / 16, 128L << 20);

  private static final class BuiltIns {
    static final CodeFile CODE = CodeFile.read(Home.builtInCode());
  }

  final boolean remembers;
  private final Map<Long, ByteBuffer> remembered = new ConcurrentHashMap<>();
  private long bytes;

  CodeCache(boolean remembers) {
    this.remembers = remembers;
  }

  static CodeFile builtIns() {
    return BuiltIns.CODE;
  }

  /** V8 itself checks only the length of the text. */
  static long keyOf(String name, List<String> parameters, String text) {
    CRC32 first = new CRC32();
    Adler32 second = new Adler32();
    for (String part : List.of(name, String.join(",", parameters), text)) {
      byte[] bytes = part.getBytes(UTF_8);
      first.update(bytes);
      second.update(bytes);
    }
    return first.getValue() << Integer.SIZE | second.getValue();
  }

  /** For scripts that do not trust each other. One could write a text with another's checksum. */
  static long unforgeableKeyOf(String name, List<String> parameters, String text) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (String part : List.of(name, String.join(",", parameters), text)) {
        ByteBuffer units = ByteBuffer.allocate(Integer.BYTES + part.length() * Character.BYTES);
        units.putInt(part.length()).asCharBuffer().put(part);
        digest.update(units.array());
      }
      return ByteBuffer.wrap(digest.digest()).getLong();
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("Every JDK has SHA-256", e);
    }
  }

  @Nullable ByteBuffer find(long key) {
    ByteBuffer code = remembered.get(key);
    return code == null ? builtIns().find(key) : code;
  }

  synchronized void remember(long key, ByteBuffer code) {
    if (bytes > MOST_BYTES) {
      remembered.clear();
      bytes = 0;
    }
    ByteBuffer replaced = remembered.put(key, code);
    bytes += code.capacity() - (replaced == null ? 0 : replaced.capacity());
  }
}
