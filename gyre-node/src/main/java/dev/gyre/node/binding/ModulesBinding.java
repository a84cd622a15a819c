package dev.gyre.node.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.Builtins;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What the module loaders need: finding, reading and compiling. */
public final class ModulesBinding implements Binding {
  private final NodeInstance node;

  public ModulesBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("kindOf", args -> kindOf(args.string(0)));
    exports.function("realPath", args -> realPath(args.string(0)));
    exports.function("readText", args -> readText(args.string(0)));
    exports.function(
        "readWebJar",
        args -> Builtins.readResource("/META-INF/resources/webjars/" + args.string(0)));
    exports.function(
        "compileFunction",
        args ->
            node.engine().compileFunction(args.string(0), args.string(1), args.strings(2), false));
    exports.function("runScript", args -> node.engine().runScript(args.string(0), args.string(1)));
  }

  /** What the policy hides counts as absent, so a search goes on past it. */
  private @Nullable String kindOf(String path) {
    if (path.indexOf(0) >= 0
        || !node.policy().allows(Permission.FILE_READ, path)
        || !Files.exists(Path.of(path))) {
      return null;
    }
    return Files.isDirectory(Path.of(path)) ? "directory" : "file";
  }

  private String realPath(String path) {
    node.policy().check(Permission.FILE_READ, path);
    try {
      return Path.of(path).toRealPath().toString();
    } catch (IOException e) {
      throw new SystemException(ErrorCode.ENOENT, "realpath", path, null);
    }
  }

  private String readText(String path) {
    node.policy().check(Permission.FILE_READ, path);
    try {
      return new String(Files.readAllBytes(Path.of(path)), UTF_8);
    } catch (IOException e) {
      throw new SystemException(ErrorCode.EIO, "read", path, null);
    }
  }
}
