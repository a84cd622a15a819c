package dev.gyre.node.binding.worker;

import dev.gyre.loop.AsyncHandle;
import dev.gyre.node.engine.JsFunction;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A worker, as its parent holds it and as it finds itself in its options. */
final class WorkerThread {
  private static final int TERMINATED = 1;
  private static final long NUDGE_MILLIS = 20;

  final Family family;
  final int id;
  final AsyncHandle ended;
  private final AtomicReference<@Nullable Parcel> briefing;
  private final NodeInstance instance;
  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
  private volatile @Nullable Thread thread;

  /** {@code onEnd} gets the exit code, or the failure of a thread that could not run. */
  WorkerThread(
      NodeInstance parent, Family family, NodeOptions options, Parcel briefing, JsFunction onEnd) {
    this.family = family;
    this.id = family.nextThreadId();
    this.briefing = new AtomicReference<>(briefing);
    this.instance =
        new NodeInstance(options.attachment(this).onStart(node -> thread = Thread.currentThread()));
    this.ended = parent.loop().onWake(() -> reportEnd(onEnd));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes on to exitCode.
  void start() {
    family.inboxOfThread(id); // Messages may come before the thread is there to open it.
    instance.start().whenComplete(this::finish);
  }

  private void finish(@Nullable Integer code, @Nullable Throwable failure) {
    family.threadEnded(id);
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
  }

  private void reportEnd(JsFunction onEnd) {
    ended.close();
    Throwable failure = exitCode.handle((code, thrown) -> thrown).join();
    onEnd.call(failure == null ? exitCode.join() : TERMINATED, failure);
  }

  /** What the worker is to run, and its ports. It is given out once. */
  Parcel takeBriefing() {
    return Objects.requireNonNull(briefing.getAndSet(null));
  }

  void terminate() {
    instance.terminate(TERMINATED);
    nudge();
  }

  /** The engine cannot end a thread inside {@code Atomics.wait}, which only an interrupt leaves. */
  private void nudge() {
    Thread running = thread;
    if (exitCode.isDone()) {
      return;
    }
    // An interrupt anywhere else could close a channel that other threads use, such as stdout.
    if (running != null
        && Arrays.stream(running.getStackTrace()).anyMatch(WorkerThread::isAtomicsWait)) {
      running.interrupt();
    }
    CompletableFuture.delayedExecutor(NUDGE_MILLIS, TimeUnit.MILLISECONDS).execute(this::nudge);
  }

  private static boolean isAtomicsWait(StackTraceElement frame) {
    return frame.getMethodName().equals("suspendAgent");
  }

  /** Waits for the end, but not for ever: the thread may be blocked in a system call. */
  void awaitEnd(Duration limit) {
    exitCode
        .handle((code, failure) -> true)
        .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }
}
