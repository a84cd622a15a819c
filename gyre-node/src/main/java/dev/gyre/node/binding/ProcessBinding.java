package dev.gyre.node.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Feature;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.NameOperation.RealPath;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.EnvFiles;
import dev.gyre.node.runtime.NodeFlag;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Policy;
import dev.gyre.node.runtime.Policy.Permission;
import dev.gyre.node.runtime.ProgramExit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** The part of {@code process} that every program needs. */
public final class ProcessBinding implements Binding {
  private final NodeInstance node;
  private final long startNanos;

  public ProcessBinding(NodeInstance node) {
    this.node = node;
    this.startNanos = node.backend().nowNanos();
  }

  @Override
  public void define(Exports exports) {
    NodeOptions options = node.options();
    exports.value("execPath", options.execPath());
    exports.value("execArgv", options.flags());
    exports.value("programArguments", options.arguments());
    exports.value("osName", System.getProperty("os.name"));
    exports.value("osArch", System.getProperty("os.arch"));
    exports.value("javaVersion", System.getProperty("java.version"));
    exports.function("mainBuiltin", args -> options.mainBuiltin());
    exports.function("environment", args -> options.environment());
    exports.function("variable", args -> options.environment().get(args.string(0)));
    exports.function("parseFlags", args -> NodeFlag.parse(args.strings(0)));
    exports.function("objectionTo", args -> NodeFlag.objectionToEnvironment(args.strings(0)));
    exports.function("parseEnv", args -> EnvFiles.parse(args.string(0)));
    SimulatedThread simulated = options.simulatedThread();
    exports.function(
        "pid",
        args -> simulated == null ? ProcessHandle.current().pid() : simulated.process().pid());
    exports.function(
        "parentPid", args -> simulated == null ? parentPid() : simulated.process().parentPid());
    exports.function("cwd", args -> node.workingDirectory().name());
    exports.function("cwdOr", args -> directoryOr(args.string(0)));
    exports.action("setCwd", args -> changeDirectory(args.string(0)));
    exports.function("nowNanos", args -> BigInteger.valueOf(node.backend().nowNanos()));
    exports.function("uptimeNanos", args -> node.backend().nowNanos() - startNanos);
    if (simulated != null) {
      exports.function("simulatedRandom", args -> simulated.random().nextDouble());
      exports.action(
          "refuse",
          args -> {
            throw simulated.refuse(args.string(0));
          });
      exports.function("simulatedNow", args -> node.backend().epochMillis());
    }
    exports.action("write", this::write);
    exports.function("readInput", args -> readInput());
    exports.function("isTerminal", args -> node.stdio().isTerminal(args.int32(0)));
    exports.action("collectGarbage", args -> node.engine().collectGarbage());
    exports.action("checkMaySetZone", args -> checkMaySetZone());
    exports.action(
        "checkMayKnow", args -> node.policy().check(Policy.Permission.SYSTEM_INFO, args.string(0)));
    exports.action(
        "exit",
        args -> {
          throw new ProgramExit(args.int32(0));
        });
  }

  /** An embedded script must not move the clocks of its application, or of other runtimes. */
  private void checkMaySetZone() {
    boolean isEmbedded = node.options().ofMainThread().limits().totalBytes() > 0;
    if (isEmbedded && !node.provider().features().contains(Feature.OWN_TIME_ZONE)) {
      node.policy().check(Policy.Permission.PROCESS, "TZ");
    }
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return function.equals("readInput");
  }

  private static long parentPid() {
    return ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(0L);
  }

  private String directoryOr(String ifDeleted) {
    try {
      return node.workingDirectory().name();
    } catch (SystemException deleted) {
      return ifDeleted;
    }
  }

  private void changeDirectory(String given) {
    String path = node.backendPath(given);
    node.policy().check(Permission.FILE_READ, path);
    boolean isAbsolute = path.startsWith("/");
    node.workingDirectory().change(isAbsolute ? node.files().realPath(new RealPath(path)) : path);
  }

  private void write(Args args) {
    ByteBuffer bytes =
        args.isString(1) ? ByteBuffer.wrap(args.string(1).getBytes(UTF_8)) : args.bytes(1);
    node.stdio().write(args.int32(0), bytes);
  }

  private String readInput() {
    try {
      return new String(node.stdio().input().readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
