package dev.gyre.node.binding.worker;

import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NodeError;
import dev.gyre.loop.AsyncHandle;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.SimulatedPrograms;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A worker, as its parent holds it and as it finds itself in its options. */
final class WorkerThread {
  private static final int TERMINATED = 1;

  final Family family;
  final int id;
  final AsyncHandle ended;
  private final AtomicReference<@Nullable Parcel> briefing;
  private final NodeInstance instance;
  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();

  /** {@code onEnd} gets the exit code, or the failure of a thread that could not run. */
  WorkerThread(
      NodeInstance parent, Family family, NodeOptions options, Parcel briefing, JsFunction onEnd) {
    this.family = family;
    this.id = family.nextThreadId();
    this.briefing = new AtomicReference<>(briefing);
    this.instance = new NodeInstance(options.attachment(this));
    this.ended = parent.loop().onWake(() -> reportEnd(onEnd));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes on to exitCode.
  void start() {
    family.inboxOfThread(id); // Messages may come before the thread is there to open it.
    family.running.incrementAndGet();
    instance.start().whenComplete(this::finish);
  }

  private void finish(@Nullable Integer code, @Nullable Throwable failure) {
    family.threadEnded(id);
    family.running.decrementAndGet();
    Parcel unread = briefing.getAndSet(null);
    if (unread != null) {
      unread.discard();
    }
    if (code != null) {
      exitCode.complete(code);
    } else {
      exitCode.completeExceptionally(Objects.requireNonNull(failure));
    }
    ended.send();
    SimulatedThread simulated = instance.options().simulatedThread();
    if (simulated != null) {
      simulated.leave();
    }
  }

  private void reportEnd(JsFunction onEnd) {
    ended.close();
    Throwable failure = exitCode.handle((code, thrown) -> thrown).join();
    if (failure instanceof OutOfMemoryError) {
      failure =
          new NodeError(
              "ERR_WORKER_OUT_OF_MEMORY",
              "Worker terminated due to reaching memory limit: JS heap out of memory");
    }
    onEnd.call(failure == null ? exitCode.join() : TERMINATED, failure);
  }

  /** What the worker is to run, and its ports. It is given out once. */
  Parcel takeBriefing() {
    return Objects.requireNonNull(briefing.getAndSet(null));
  }

  void terminate() {
    SimulatedPrograms.terminate(instance, TERMINATED);
  }

  /** Waits for the end, but not for ever: the thread may be blocked in a system call. */
  void awaitEnd(Duration limit) {
    exitCode
        .handle((code, failure) -> true)
        .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }
}
