package dev.gyre.engine.v8;

import dev.gyre.engine.Args;
import dev.gyre.engine.JsFunction;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds compiled code for one program, and saves what it had to compile. */
final class ProgramCode {
  /** Below this much new text, saving would cost more than it spares. */
  private static final int LEAST_TEXT_TO_SAVE = 64 << 10;

  /** The function is what was compiled, or else one that makes the code of that. */
  private record Compiled(long key, JsFunction function, boolean makesCode) {}

  private final CodeCache shared;
  private final @Nullable Path path;
  private final CodeFile saved;
  private final Map<Long, ByteBuffer> used = new LinkedHashMap<>();
  private final List<Compiled> compiled = new ArrayList<>();
  private long compiledText;

  ProgramCode(CodeCache shared, @Nullable Path path) {
    this.shared = shared;
    this.path = path;
    saved = CodeFile.read(path);
  }

  @Nullable ByteBuffer find(long key) {
    ByteBuffer code = saved.find(key);
    if (code == null) {
      return shared.find(key);
    }
    used.put(key, code);
    return code;
  }

  void missed(long key, JsFunction function, boolean makesCode, int textLength) {
    if (shared.remembers || path != null) {
      compiled.add(new Compiled(key, function, makesCode));
      compiledText += textLength;
    }
  }

  /** Comes last, so that the code also holds the inner functions that were compiled as they ran. */
  void save(V8Function serialize) {
    Path file = compiledText >= LEAST_TEXT_TO_SAVE ? path : null;
    if (shared.remembers || file != null) {
      for (Compiled each : compiled) {
        Args code = serialize.ask(each.function(), each.makesCode());
        if (!code.isNullish(0)) {
          ByteBuffer lent = code.bytes(0);
          used.put(each.key(), ByteBuffer.allocate(lent.remaining()).put(lent).flip());
        }
      }
      compiled.clear();
      compiledText = 0;
    }
    if (shared.remembers) {
      used.forEach(shared::remember);
    }
    if (file != null) {
      CodeFile.write(file, used);
    }
  }
}
