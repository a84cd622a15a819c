package dev.gyre.node.guest;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NativeFunction;
import dev.gyre.loop.AsyncHandle;
import dev.gyre.node.binding.embed.HostBinding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.ProgramExit;
import dev.gyre.node.runtime.Stdio;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A program in this JVM. */
public final class LocalGuest implements Guest {
  /** Bounds a turn, so that busy callers cannot starve timers and sockets. */
  private static final int STEPS_PER_TURN = 256;

  private static final int STOPPED = 1;

  private final Host host;

  /** Dropped at the end, so that whoever still holds the runtime does not hold its memory. */
  private volatile @Nullable NodeInstance instance;

  /** Set once the program can be spoken to. It also keeps the loop alive. */
  private volatile @Nullable AsyncHandle wakeUp;

  private volatile @Nullable Thread thread;
  private volatile boolean terminated;
  private @Nullable JsFunction isLeftover;

  public LocalGuest(Plan plan, Stdio stdio, Host host) {
    this.host = host;
    HostBinding.Host binding = this::define;
    instance =
        new NodeInstance(
            plan.toOptions()
                .stdio(stdio)
                .attachment(binding)
                .survivor(this::survives)
                .releaseDropped(host::releaseDropped)
                .onStart(node -> node.onClose(host::scriptEnded)));
  }

  private void define(NodeInstance node, Exports exports) {
    wakeUp = node.loop().onWake(this::takeSteps);
    Exports own = new Exports();
    host.define(own);
    own.members()
        .forEach(
            (name, member) -> {
              if (member instanceof NativeFunction function) {
                exports.function(
                    name,
                    args -> node.engine().<@Nullable Object>scoped(() -> function.call(args)));
              } else {
                exports.value(name, member);
              }
            });
    exports.action("watchLeftovers", args -> isLeftover = args.function(0));
    exports.action("leftoverFailed", args -> host.leftoverFailed(args.string(0)));
  }

  private void takeSteps() {
    boolean more = true;
    try {
      for (int i = 0; i < STEPS_PER_TURN && more; i++) {
        more = node().engine().scoped(host::step);
      }
    } finally {
      if (more) {
        wake();
      }
    }
  }

  private boolean survives(Error fatal) {
    boolean isScripts = fatal instanceof ProgramExit || fatal instanceof OutOfMemoryError;
    if (terminated || !isScripts || isLeftover == null) {
      return false;
    }
    node().ledger().makeRoom();
    if (!isLeftover.evaluate().bool(0)) {
      return false;
    }
    host.leftoverFailed(
        fatal instanceof ProgramExit ? "It exited, or ran too long" : "It used too much memory");
    return true;
  }

  private NodeInstance node() {
    return requireNonNull(instance);
  }

  @Override
  public CompletableFuture<Integer> start() {
    NodeInstance node = node();
    CompletableFuture<Integer> exit = node.start();
    thread = node.thread();
    return exit.whenComplete(
        (code, failure) -> {
          instance = null;
          wakeUp = null;
          isLeftover = null;
        });
  }

  @Override
  public @Nullable Thread thread() {
    NodeInstance node = instance;
    return node == null ? thread : node.thread();
  }

  @Override
  public void terminate() {
    terminated = true;
    NodeInstance node = instance;
    if (node != null) {
      node.terminate(STOPPED);
    }
  }

  @Override
  public void challenge() {
    NodeInstance node = instance;
    if (node != null) {
      node.interrupt(new ProgramExit(STOPPED));
      post(() -> requireNonNull(isLeftover).call()); // So that it strikes an idle program too.
    }
  }

  @Override
  public long loadingNanos() {
    NodeInstance node = wakeUp == null ? null : instance;
    return node == null ? 0 : node.control().untimedNanos();
  }

  @Override
  public void wake() {
    AsyncHandle handle = wakeUp;
    if (handle != null) {
      handle.send();
    }
  }

  @Override
  public void post(Runnable task) {
    NodeInstance node = wakeUp == null ? null : instance;
    try {
      if (node != null) {
        node.loop().execute(() -> runScoped(task));
      }
    } catch (RejectedExecutionException ended) {
      // Nobody is left to hear.
    }
  }

  private void runScoped(Runnable task) {
    node()
        .engine()
        .scoped(
            () -> {
              task.run();
              return true;
            });
  }

  @Override
  public void drain() {
    node().control().drain();
  }

  @Override
  public void offload(
      Callable<@Nullable Object> work, BiConsumer<@Nullable Throwable, @Nullable Object> done) {
    node()
        .loop()
        .<@Nullable Object>queueWork(
            work, (error, result) -> runScoped(() -> done.accept(error, result)));
  }

  @Override
  public Object keep(Object value) {
    return node().engine().keep(value);
  }

  @Override
  public void onClose(Runnable closer) {
    node().onClose(closer);
  }
}
