package dev.gyre.sim;

import dev.gyre.sim.internal.backend.Origin;
import dev.gyre.sim.internal.story.Frame;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the line of a Java test that is running. */
final class JavaLocator implements Origin.Locator {
  private static final Pattern NOT_THE_TESTS =
      Pattern.compile("java\\.|jdk\\.|dev\\.gyre\\.(loop|sim)\\.");

  /** What lies below these only runs the simulation. A Node program's thread has no test's line. */
  private static final Pattern DRIVER =
      Pattern.compile(
          "dev\\.gyre\\.(loop\\.turn\\.Loop#run|.*\\.Scheduler#runOthers|sim\\.(SimulatedMethod|TestLife)#.*|(node|engine)\\..*)");

  /** The compiler numbers a class's lambdas, so an edit anywhere in it would rename them. */
  private static final Pattern LAMBDA = Pattern.compile("^lambda\\$|\\$[0-9a-f$]+$");

  @Override
  public Origin locate() {
    String called = "";
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (DRIVER.matcher(frame.getClassName() + "#" + frame.getMethodName()).matches()) {
        break;
      } else if (!NOT_THE_TESTS.matcher(frame.getClassName()).lookingAt()) {
        return new Origin(called, List.of(toFrame(frame)));
      }
      called = frame.getMethodName();
    }
    return Origin.UNKNOWN;
  }

  @Override
  public String home() {
    return System.getProperty("user.dir") + "/";
  }

  private static Frame toFrame(StackTraceElement frame) {
    String file = String.valueOf(frame.getFileName());
    String method = LAMBDA.matcher(frame.getMethodName()).replaceAll("");
    return new Frame(file, file, frame.getLineNumber(), method, Frame.Excerpt.NONE, true, false);
  }
}
