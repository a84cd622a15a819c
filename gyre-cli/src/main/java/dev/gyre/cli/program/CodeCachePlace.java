package dev.gyre.cli.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.runtime.NodeFlag;
import dev.gyre.node.runtime.NodeOptions;
import java.nio.file.Path;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Where a program's compiled code is kept between runs: one file for each main script. */
final class CodeCachePlace {
  private CodeCachePlace() {}

  /** Null for a program that has no file, or that must leave nothing behind. */
  static @Nullable Path of(NodeOptions options) {
    String chosen = System.getProperty("gyre.codeFile");
    if (chosen != null) {
      return Path.of(chosen);
    }
    // The launcher names the folder only if it is this user's own.
    String folder = System.getProperty("gyre.codeFolder", "");
    if (folder.isEmpty()
        || options.arguments().isEmpty()
        || options.simulatedRandom() != null
        || options.environment().containsKey("NODE_DISABLE_COMPILE_CACHE")
        || NodeFlag.givenTo(options).containsKey("--permission")) {
      return null;
    }
    String main = options.arguments().getFirst();
    CRC32 name = new CRC32();
    name.update(
        (main.startsWith("/") ? main : options.workingDirectory() + "/" + main).getBytes(UTF_8));
    return Path.of(folder, Long.toHexString(name.getValue()) + ".code");
  }
}
