package dev.gyre.sim;

import dev.gyre.sim.internal.backend.Origin;
import dev.gyre.sim.internal.story.Frame;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the line of a Java test that is running. */
final class JavaLocator implements Origin.Locator {
  private static final Pattern NOT_THE_TESTS =
      Pattern.compile("java\\.|jdk\\.|dev\\.gyre\\.(loop|sim)\\.");

  /** The compiler numbers a class's lambdas, so an edit anywhere in it would rename them. */
  private static final Pattern LAMBDA = Pattern.compile("^lambda\\$|\\$[0-9a-f$]+$");

  @Override
  public Origin locate() {
    String called = "";
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getClassName().equals(SimulatedMethod.class.getName())) {
        break;
      } else if (!NOT_THE_TESTS.matcher(frame.getClassName()).lookingAt()) {
        // A callback with none of the test's own frames is not the doing of its call to run().
        return called.equals("run") ? Origin.UNKNOWN : new Origin(called, List.of(toFrame(frame)));
      }
      called = frame.getMethodName();
    }
    return Origin.UNKNOWN;
  }

  private static Frame toFrame(StackTraceElement frame) {
    String file = String.valueOf(frame.getFileName());
    String method = LAMBDA.matcher(frame.getMethodName()).replaceAll("");
    return new Frame(file, file, frame.getLineNumber(), method, Frame.Excerpt.NONE, true, false);
  }
}
