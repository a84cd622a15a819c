package dev.gyre.node.binding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.loop.FileType;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DescriptorOperation.Read;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.NameOperation.RealPath;
import dev.gyre.loop.spi.OpenFlags;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.Builtins;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the module loaders need: finding, reading and compiling. */
public final class ModulesBinding implements Binding {
  private final NodeInstance node;
  private final FileBackend files;
  private final byte[] chunk = new byte[64 * 1024];

  public ModulesBinding(NodeInstance node) {
    this.node = node;
    this.files = node.files();
  }

  @Override
  public void define(Exports exports) {
    exports.function("kindOf", args -> kindOf(args.string(0)));
    exports.action(
        "checkReadable", args -> node.policy().check(Permission.FILE_READ, args.string(0)));
    exports.function("realPath", args -> realPath(args.string(0)));
    exports.function("readText", args -> readText(args.string(0)));
    exports.function(
        "readWebJar",
        args -> Builtins.readResource("META-INF/resources/webjars/" + args.string(0)));
    exports.function("engineHasPackages", args -> node.provider().packages() != null);
    exports.function("readEnginePackage", args -> readEnginePackage(args.string(0)));
    exports.function(
        "compileFunction",
        args ->
            node.engine().compileFunction(args.string(0), args.string(1), args.strings(2), false));
    exports.function("runScript", args -> node.engine().runScript(args.string(0), args.string(1)));
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return function.equals("runScript");
  }

  /** What the policy hides counts as absent, so a search goes on past it. */
  private @Nullable String kindOf(String path) {
    if (path.indexOf(0) >= 0 || !node.policy().allows(Permission.FILE_READ, path)) {
      return null;
    }
    try {
      FileType type = files.stat(new Stat(FileTarget.path(path))).type();
      return type == FileType.DIRECTORY ? "directory" : "file";
    } catch (SystemException absent) {
      return null;
    }
  }

  /** These are Gyre's own files, so neither the policy nor a simulated disk comes into it. */
  private String readEnginePackage(String file) {
    Path packages = requireNonNull(node.provider().packages());
    try {
      return Files.readString(packages.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String realPath(String path) {
    node.policy().check(Permission.FILE_READ, path);
    return files.realPath(new RealPath(path));
  }

  private String readText(String path) {
    node.policy().check(Permission.FILE_READ, path);
    int fd = files.open(new Open(path, OpenFlags.READ_ONLY, 0));
    try {
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      int count;
      while ((count = files.read(new Read(fd, List.of(ByteBuffer.wrap(chunk)), -1))) > 0) {
        text.write(chunk, 0, count);
        node.ledger().require(text.size());
      }
      return text.toString(UTF_8);
    } finally {
      files.close(new Close(fd));
    }
  }
}
