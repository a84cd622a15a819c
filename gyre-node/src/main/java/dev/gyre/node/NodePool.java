package dev.gyre.node;

import java.util.concurrent.CompletableFuture;

/**
 * Warm runtimes that each take one call at a time, so that a call which hangs or exits harms no
 * other. A runtime that has ended is replaced. Safe from any thread.
 *
 * <p>When all are busy and the queue is full, a call fails with {@link
 * java.util.concurrent.RejectedExecutionException}. Its time limit starts when it leaves the queue.
 *
 * @see NodeRuntime.Builder#buildPool
 */
public final class NodePool implements AutoCloseable {
  private final Sessions sessions;

  NodePool(Sessions sessions) {
    this.sessions = sessions;
  }

  /** As {@link NodeRuntime#eval}, on whichever runtime is free. */
  public <T> CompletableFuture<T> eval(String code, Class<T> resultType) {
    return sessions.eval(code, resultType);
  }

  /** As {@link NodeRuntime#module}. Each runtime has its own copy of the module. */
  public NodeModule module(String specifier) {
    return new NodeModule(sessions, specifier);
  }

  /** The pool's figures at this moment. */
  public PoolStats stats() {
    return sessions.stats();
  }

  /** Fails the calls that are queued or running, and waits until every runtime is released. */
  @Override
  public void close() {
    sessions.close();
  }
}
