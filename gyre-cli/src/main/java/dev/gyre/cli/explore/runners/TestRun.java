package dev.gyre.cli.explore.runners;

import dev.gyre.cli.explore.results.TestError;
import dev.gyre.node.binding.explore.Explorer;
import dev.gyre.node.runtime.ProgramExit;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Halt;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Hears from an adapter how one run of a test goes. Read it once the program has ended. */
public final class TestRun implements Explorer {
  private final String request;
  private final boolean isWholeFile;
  private final Chooser chooser;
  private final LongSupplier grace;
  private final List<Message> subtests = new CopyOnWriteArrayList<>();
  private volatile boolean hasBegun;
  private volatile boolean hasEnded;
  private volatile boolean isSkipped;
  private volatile @Nullable Message failure;

  TestRun(String request, boolean isWholeFile, Chooser chooser, LongSupplier grace) {
    this.request = request;
    this.isWholeFile = isWholeFile;
    this.chooser = chooser;
    this.grace = grace;
    chooser.waitToOpen();
  }

  @Override
  public long graceMillis() {
    return grace.getAsLong();
  }

  @Override
  public String request() {
    return request;
  }

  @Override
  public void hear(String json) {
    Message message = Message.parse(json);
    switch (message.text("kind")) {
      case "begin" -> {
        hasBegun = true;
        chooser.open();
      }
      case "failed" -> {
        if (failure == null) {
          failure = message;
        }
      }
      case "test" -> subtests.add(message);
      case "skipped" -> isSkipped = true;
      case "close" -> chooser.waitToOpen();
      case "lost" -> throw new Halt(Halt.Reason.REFUSED, message.text("reason") + ".");
      case "end" -> {
        hasEnded = true;
        throw new ProgramExit(failure == null ? 0 : 1);
      }
      default -> throw new IllegalArgumentException("A test's run cannot say " + json);
    }
  }

  public boolean hasBegun() {
    return hasBegun;
  }

  /** Those that it came to, as a listing would have them. */
  public List<Message> subtests() {
    return subtests;
  }

  public boolean isSkipped() {
    return isSkipped;
  }

  /** Why the test failed, now that its program has ended so; null if it did not. */
  public @Nullable TestError errorAfter(int exitCode, @Nullable String stopReason) {
    Message failed = failure;
    if (isWholeFile ? exitCode == 0 : hasEnded && failed == null) {
      return null;
    } else if (failed != null) {
      return failed.error();
    }
    String exit = "The program exited with code " + exitCode;
    String otherwise = isWholeFile ? exit + "." : exit + " before the test had ended.";
    String hang = stopReason == null ? null : stopReason.replace("Stopped", "The test never ends");
    return new TestError("", hang == null ? otherwise : hang, List.of(), "");
  }

  /** Whether the test failed for want of something that Node has. */
  public boolean lacksFeature() {
    Message failed = failure;
    return failed != null && failed.text("code").equals("ERR_NOT_SUPPORTED");
  }
}
