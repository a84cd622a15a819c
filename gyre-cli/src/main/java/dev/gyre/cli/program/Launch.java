package dev.gyre.cli.program;

import dev.gyre.cli.jvm.GivenEnvironment;
import dev.gyre.cli.jvm.HeadStart;
import dev.gyre.cli.jvm.OwnProcess;
import dev.gyre.engine.Limits;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.node.permission.PermissionFlags;
import dev.gyre.node.runtime.EngineChoice;
import dev.gyre.node.runtime.EnvFiles;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import java.util.concurrent.CompletionException;
import java.util.function.IntConsumer;

/** Runs a program with all that this process has: its streams, environment and rights. */
public final class Launch {
  private static final int LARGEST_POOL = 1024;
  private static final int BAD_USAGE = 9;
  private static final int ABORTED = 134;

  private Launch() {}

  public static NodeOptions options(Invocation invocation, EventLoop.Builder loops) {
    String poolSize = System.getenv("UV_THREADPOOL_SIZE");
    if (poolSize != null && poolSize.matches("[0-9]{1,9}")) {
      loops.poolSize(Math.clamp(Long.parseLong(poolSize), 1, LARGEST_POOL));
    }
    NodeOptions options =
        new NodeOptions()
            .loopFactory(loops::build)
            .flags(invocation.flags())
            .arguments(invocation.arguments())
            .environment(GivenEnvironment.variables());
    String engine = System.getenv("GYRE_ENGINE");
    if (engine != null && !engine.isEmpty()) {
      options.engine(engine);
    }
    try {
      options.environment(EnvFiles.environmentOf(options, System.err::println));
      EngineChoice.of(options, Profile.NODE24);
      return options.policy(PermissionFlags.policyOf(options));
    } catch (IllegalArgumentException badFlags) {
      System.err.println("gyre: " + badFlags.getMessage());
      System.exit(BAD_USAGE);
      throw badFlags;
    }
  }

  /** Ends the process with the program, without the time it takes to close the engine. */
  public static int runAsProcess(NodeOptions options) {
    return runAsProcess(options, System::exit);
  }

  public static int runAsProcess(NodeOptions options, IntConsumer exit) {
    HeadStart.give();
    options.codeCache(CodeCachePlace.of(options));
    OwnProcess.giveTo(options);
    try {
      return new NodeInstance(options.owningProcess().onExit(exit)).run();
    } catch (CompletionException e) {
      if (e.getCause() instanceof OutOfMemoryError full) {
        System.err.println(
            "gyre: out of memory: %s. %s, for one, sets a larger heap."
                .formatted(
                    full.getMessage(),
                    full instanceof Limits.HeapExhausted
                        ? "--max-old-space-size=8192"
                        : "GYRE_JAVA_OPTIONS=-Xmx8g"));
        return ABORTED;
      }
      throw e;
    }
  }
}
