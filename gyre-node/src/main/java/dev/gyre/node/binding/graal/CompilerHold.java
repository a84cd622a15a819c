package dev.gyre.node.binding.graal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.runtime.OptimizedCallTarget;
import com.oracle.truffle.runtime.OptimizedTruffleRuntime;
import com.oracle.truffle.runtime.OptimizedTruffleRuntimeListener;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/**
 * Keeps JavaScript's compiler from starting until something is hot. Starting it costs as much CPU
 * time as the whole of a short program, which has no use for it.
 *
 * <p>Truffle has no option for this. It starts the compiler in the background, under the runtime's
 * monitor, as soon as any function exists; so a thread makes the first function with that monitor
 * held, and keeps it.
 */
public final class CompilerHold implements OptimizedTruffleRuntimeListener {
  /** A program that has lasted this long will probably want the compiler. */
  private static final long LONGEST_MILLIS = 1000;

  private final CompletableFuture<Boolean> begun = new CompletableFuture<>();
  private final CountDownLatch wanted = new CountDownLatch(1);

  private CompilerHold() {}

  /** Has an effect only before the process's first engine is opened. */
  public static void begin() {
    if (Truffle.getRuntime() instanceof OptimizedTruffleRuntime runtime) {
      CompilerHold hold = new CompilerHold();
      Thread holder = new Thread(() -> hold.keep(runtime), "gyre-compiler-hold");
      holder.setDaemon(true);
      holder.start();
      hold.begun.join();
    }
  }

  private void keep(OptimizedTruffleRuntime runtime) {
    synchronized (runtime) {
      try {
        runtime.addListener(this);
        RootNode.createConstantNode(0).getCallTarget();
        begun.complete(true);
        wanted.await(LONGEST_MILLIS, MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      } finally {
        begun.complete(false);
      }
    }
  }

  @Override
  public void onCompilationQueued(OptimizedCallTarget target, int tier) {
    wanted.countDown();
  }
}
