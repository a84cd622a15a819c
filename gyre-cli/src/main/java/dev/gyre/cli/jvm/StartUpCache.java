package dev.gyre.cli.jvm;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;

/** Has the start-up cache made in the background, when the launcher has found none that fits. */
public final class StartUpCache {
  private StartUpCache() {}

  /** Not in the launcher, since a shell would hand on, and so hold open, the program's pipes. */
  public static void requestIfMissing() {
    String folder = System.getenv("GYRE_MISSING_CACHE");
    String launcher = System.getProperty("gyre.execPath");
    if (folder == null || launcher == null) {
      return;
    }
    String maker = new File(new File(launcher).getParent(), "make-cache").getPath();
    try {
      new ProcessBuilder(maker, "--background", folder)
          .directory(new File("/"))
          .redirectInput(Redirect.DISCARD.file())
          .redirectOutput(Redirect.DISCARD)
          .redirectError(Redirect.DISCARD)
          .start();
    } catch (IOException noMoreProcesses) {
      // The program runs without a cache, and the next start asks again.
    }
  }
}
