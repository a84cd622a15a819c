package dev.gyre.cli.program;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.SimulatedPrograms;
import dev.gyre.node.runtime.Stdio;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Runs a program inside this process, and stops it if it takes too long or prints too much. */
public final class BoundedRun {
  /** How long a stopped program may take to come back from a native call. */
  private static final long GRACE_MILLIS = 5000;

  public static final int STOPPED = 124;

  /**
   * A program's exit code, or else why it was stopped.
   *
   * @param dependsOnMachine whether it might have ended by itself, given more speed or memory
   */
  public record Ending(int exitCode, @Nullable String stopReason, boolean dependsOnMachine) {
    public Ending(int exitCode, @Nullable String stopReason) {
      this(exitCode, stopReason, false);
    }
  }

  private final Duration timeLimit;
  private final int outputLimitKib;
  private final CompletableFuture<Ending> ending = new CompletableFuture<>();

  private LongSupplier waitedNanos = () -> 0;

  public BoundedRun(Duration timeLimit, int outputLimitKib) {
    this.timeLimit = timeLimit;
    this.outputLimitKib = outputLimitKib;
  }

  /** The time counts from the program's first line. Its standard input is empty. */
  public Ending run(NodeOptions options) {
    Ending timedOut = lacking("the program was still running after " + describe(timeLimit));
    options
        .stdio(new LimitedOutput(options.stdio()))
        .onStart(started -> stopLater(timedOut, timeLimit.toNanos(), 0))
        .onExit(code -> ending.complete(new Ending(code, null)));
    NodeInstance node = new NodeInstance(options);
    CompletableFuture<Integer> released = node.start();
    try {
      CompletableFuture.anyOf(ending, released).join();
      SimulatedPrograms.terminate(node, STOPPED);
      released.completeOnTimeout(STOPPED, GRACE_MILLIS, MILLISECONDS).join();
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof OutOfMemoryError)) {
        throw e;
      }
      ending.complete(lacking("the program ran out of memory"));
    }
    return ending.join();
  }

  /** Leaves out of the time limit what the run has spent in waiting for others. */
  public BoundedRun excusing(LongSupplier waitedNanos) {
    this.waitedNanos = waitedNanos;
    return this;
  }

  private void stopLater(Ending timedOut, long delayNanos, long excusedNanos) {
    CompletableFuture<Boolean> over = ending.thenApply(ended -> true);
    var unused =
        over.completeOnTimeout(false, delayNanos, NANOSECONDS)
            .thenAccept(
                hasEnded -> {
                  long waited = waitedNanos.getAsLong();
                  if (!hasEnded && waited > excusedNanos) {
                    stopLater(timedOut, waited - excusedNanos, waited);
                  } else {
                    ending.complete(timedOut);
                  }
                });
  }

  /** Safe from any thread, even before the run starts. */
  public void stop() {
    ending.complete(lacking("there was no more time"));
  }

  private static Ending lacking(String reason) {
    return new Ending(STOPPED, "Stopped: " + reason + ".", /* dependsOnMachine= */ true);
  }

  private static String describe(Duration time) {
    return time.toMillisPart() == 0 ? time.toSeconds() + " s" : time.toMillis() + " ms";
  }

  private final class LimitedOutput implements Stdio {
    private final Stdio streams;
    private final AtomicLong bytesLeft = new AtomicLong(outputLimitKib * 1024L);

    LimitedOutput(Stdio streams) {
      this.streams = streams;
    }

    @Override
    public void write(int fd, ByteBuffer bytes) {
      int length = bytes.remaining();
      int allowed = Math.clamp(bytesLeft.getAndAdd(-length), 0, length);
      streams.write(fd, bytes.slice(bytes.position(), allowed));
      bytes.position(bytes.limit());
      if (allowed < length) {
        String reason = "Stopped: the program printed more than " + outputLimitKib + " KiB.";
        ending.complete(new Ending(STOPPED, reason));
      }
    }
  }
}
