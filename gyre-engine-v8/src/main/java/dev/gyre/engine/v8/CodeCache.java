package dev.gyre.engine.v8;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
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
  private static final int MOST_REMEMBERED = 20_000;

  private static final class BuiltIns {
    static final CodeFile CODE = CodeFile.read(Home.file("built-ins.code"));
  }

  final boolean remembers;
  private final Map<Long, ByteBuffer> remembered = new ConcurrentHashMap<>();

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

  @Nullable ByteBuffer find(long key) {
    ByteBuffer code = remembered.get(key);
    return code == null ? builtIns().find(key) : code;
  }

  void remember(long key, ByteBuffer code) {
    if (remembered.size() >= MOST_REMEMBERED) {
      remembered.clear();
    }
    remembered.put(key, code);
  }
}
