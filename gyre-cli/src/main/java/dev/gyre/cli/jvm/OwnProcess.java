package dev.gyre.cli.jvm;

import dev.gyre.linux.CompilerThreads;
import dev.gyre.linux.LinuxProvider;
import dev.gyre.linux.ProcessDirectory;
import dev.gyre.linux.ProcessSignals;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.WorkingDirectory;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Gives a program the parts of the process that Java keeps from it. Only Linux allows this. */
public final class OwnProcess {
  private static final Duration THREAD_CHECK_PERIOD = Duration.ofMillis(200);

  private OwnProcess() {}

  /** The launcher leaves a deleted directory, where the JVM would not start. */
  public static void returnToGivenDirectory() {
    String descriptor = System.getenv("GYRE_DIRECTORY_DESCRIPTOR");
    if (descriptor != null) {
      ProcessDirectory.enterAndClose(Integer.parseInt(descriptor));
      System.setProperty("user.dir", ProcessDirectory.LINK);
    }
  }

  public static void giveTo(NodeOptions options) {
    if (new LinuxProvider().names().isEmpty()) {
      return;
    }
    // A simulated program hears no signals, and can enter folders that exist only in memory.
    if (options.simulatedRandom() == null) {
      ProcessSignals.claim();
      options.shareDirectory(new Directory());
    }
    Thread.ofPlatform().name("gyre-process").daemon().start(OwnProcess::tend);
  }

  /**
   * For a run with no shutdown hook but the terminal's. {@code System.exit} would first search
   * every jar for a logger. The user's own options for the JVM may have added hooks.
   */
  public static void exitAtOnce(int code) {
    if (System.getenv("GYRE_JAVA_OPTIONS") != null || new LinuxProvider().names().isEmpty()) {
      System.exit(code);
    }
    ProcessSignals.restoreTerminals();
    Runtime.getRuntime().halt(code);
  }

  private static void tend() {
    ProcessSignals.reset();
    if (!Boolean.getBoolean("gyre.politeCompilers")) {
      return;
    }
    CompilerThreads compilers = new CompilerThreads();
    try {
      while (true) {
        compilers.lowerNewOnes();
        Thread.sleep(THREAD_CHECK_PERIOD);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static final class Directory implements WorkingDirectory {
    private @Nullable String name;

    /** As in Node, the name is remembered until the next change. */
    @Override
    public synchronized String name() {
      if (name == null) {
        name = ProcessDirectory.name();
      }
      return name;
    }

    @Override
    public String path() {
      return ProcessDirectory.reachablePath();
    }

    @Override
    public synchronized void change(String path) {
      ProcessDirectory.enter(path);
      name = null;
    }

    @Override
    public boolean isOfProcess() {
      return true;
    }
  }
}
