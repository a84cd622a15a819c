package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Several loops, each running on a thread of its own, which can share a listening port.
 *
 * <pre>{@code
 * LoopGroup group = LoopGroup.start();
 * group.listen(new InetSocketAddress(8080), (loop, socket) -> serve(socket));
 * }</pre>
 *
 * <p>Its methods are safe from any thread but its own. The threads keep the JVM alive until {@link
 * #close}. What a callback throws goes to its thread's uncaught-exception handler, and the loop
 * goes on.
 */
public final class LoopGroup implements AutoCloseable {
  private final List<EventLoop> loops = new ArrayList<>();
  private final List<Thread> threads = new ArrayList<>();
  private final List<Runnable> stoppers = new ArrayList<>();

  /** Counts the open connections, and the loops that may still accept one. */
  private final AtomicLong unfinished = new AtomicLong();

  private final CountDownLatch drained = new CountDownLatch(1);
  private boolean accepting = true;
  private boolean closed;

  private LoopGroup() {}

  /** Starts one default loop for each core. */
  public static LoopGroup start() {
    return start(Runtime.getRuntime().availableProcessors(), EventLoop.builder());
  }

  /**
   * Starts {@code size} loops with the given settings.
   *
   * @throws IllegalArgumentException if the size is under 1, or the backend is not available
   */
  public static LoopGroup start(int size, EventLoop.Builder settings) {
    if (size < 1) {
      throw new IllegalArgumentException("A group needs at least one loop, not " + size);
    }
    LoopGroup group = new LoopGroup();
    try {
      for (int i = 1; i <= size; i++) {
        group.startLoop(settings.build(), "gyre-loop-" + i);
      }
      return group;
    } catch (RuntimeException error) {
      group.close();
      throw error;
    }
  }

  /** The loops. Reach one through {@link EventLoop#execute}. */
  public List<EventLoop> loops() {
    return List.copyOf(loops);
  }

  /**
   * Makes every loop listen on the address, with {@link BindOption#REUSE_PORT}; Linux spreads the
   * connections among them. {@code onConnection} runs in the poll phase of the loop that it is
   * given, so on several threads at once.
   *
   * @return the address, with its actual port, once all are listening
   * @throws SystemException if any loop cannot listen; then none does
   * @throws IllegalStateException once the group is closed, or has stopped accepting
   */
  public InetSocketAddress listen(
      InetSocketAddress address, BiConsumer<EventLoop, TcpSocket> onConnection) {
    checkOutside("listen");
    return listenOnAll(address, requireNonNull(onConnection, "onConnection"));
  }

  /** Locked against closing, as a loop that closed meanwhile would never answer. */
  private synchronized InetSocketAddress listenOnAll(
      InetSocketAddress address, BiConsumer<EventLoop, TcpSocket> onConnection) {
    checkAccepting("listen");
    List<TcpServer> servers = new ArrayList<>();
    InetSocketAddress bound = address;
    try {
      for (EventLoop loop : loops) {
        InetSocketAddress shared = bound;
        TcpServer server = callOn(loop, () -> listenOn(loop, shared, onConnection));
        servers.add(server);
        stoppers.add(() -> Posts.offer(loop, server::close));
        bound = callOn(loop, server::localAddress);
      }
      return bound;
    } catch (SystemException error) {
      for (int i = 0; i < servers.size(); i++) {
        CompletableFuture.runAsync(servers.get(i)::close, loops.get(i)).join();
      }
      throw error;
    }
  }

  /**
   * Runs {@code listener} on each loop when the group stops accepting. That is the time to end idle
   * connections, which would otherwise hold up {@link #drain}.
   */
  public synchronized void onStopAccepting(Consumer<EventLoop> listener) {
    checkAccepting("onStopAccepting");
    requireNonNull(listener, "listener");
    loops.forEach(loop -> stoppers.add(() -> Posts.offer(loop, () -> listener.accept(loop))));
  }

  /** Stops listening for good, and returns once no loop accepts. Open connections go on. */
  public void stopAccepting() {
    checkOutside("stopAccepting");
    stopListening();
  }

  private synchronized void stopListening() {
    if (accepting && !closed) {
      accepting = false;
      stoppers.forEach(Runnable::run);
      for (EventLoop loop : loops) {
        CompletableFuture<Boolean> reached = new CompletableFuture<>();
        if (Posts.offer(loop, () -> reached.complete(true))) {
          reached.join();
        }
        finishOne();
      }
    }
  }

  /**
   * Stops accepting, and waits until every connection that the group accepted has been closed. The
   * loops go on until {@link #close}.
   *
   * @return false if some were still open after {@code patience}
   */
  public boolean drain(Duration patience) throws InterruptedException {
    checkOutside("drain");
    stopListening();
    return drained.await(TimeUnit.NANOSECONDS.convert(patience), TimeUnit.NANOSECONDS);
  }

  private void finishOne() {
    if (unfinished.decrementAndGet() == 0) {
      drained.countDown();
    }
  }

  private void checkAccepting(String method) {
    if (closed || !accepting) {
      String state = closed ? "a closed group" : "a group that has stopped accepting";
      throw new IllegalStateException(method + "() was called on " + state);
    }
  }

  /** Closes each loop as {@link EventLoop#close()} does, and waits for its thread to end. */
  @Override
  public void close() {
    checkOutside("close");
    stopLoops();
    try {
      for (Thread thread : threads) {
        thread.join();
      }
      drained.countDown();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void stopLoops() {
    if (!closed) {
      closed = true;
      loops.forEach(loop -> Posts.offer(loop, loop::stop));
    }
  }

  private void startLoop(EventLoop loop, String name) {
    Thread thread = new Thread(() -> runAndClose(loop), name);
    loop.onWake(() -> {}); // Keeps it alive while it has nothing else.
    loop.onUncaughtError(
        error -> thread.getUncaughtExceptionHandler().uncaughtException(thread, error));
    loops.add(loop);
    threads.add(thread);
    unfinished.incrementAndGet();
    thread.start();
  }

  private void checkOutside(String method) {
    if (threads.contains(Thread.currentThread())) {
      throw new IllegalStateException(
          method + "() waits for the group's loops, so it cannot be called on one of them");
    }
  }

  private static void runAndClose(EventLoop loop) {
    try (loop) {
      loop.run();
    }
  }

  private TcpServer listenOn(
      EventLoop loop, InetSocketAddress address, BiConsumer<EventLoop, TcpSocket> onConnection) {
    return TcpServer.listen(
        loop,
        address,
        StreamServer.DEFAULT_BACKLOG,
        Set.of(BindOption.REUSE_PORT),
        socket -> {
          unfinished.incrementAndGet();
          socket.onClose(this::finishOne);
          onConnection.accept(loop, socket);
        });
  }

  private static <T> T callOn(EventLoop loop, Supplier<T> task) {
    try {
      return CompletableFuture.supplyAsync(task, loop).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
