package dev.gyre.engine;

import org.jspecify.annotations.Nullable;

/** The one queue of a world's promise jobs and of Java's. The engine never runs it unasked. */
public interface Microtasks {
  /** Hears of promise jobs, each known by an object of the engine's choosing. */
  interface Watcher {
    void queued(Object job);

    void started(Object job);

    void ended();
  }

  void add(Runnable job);

  /** Runs jobs until none is left, and then lets go of what {@code WeakRef}s have kept for them. */
  void runAll();

  /** Watching may slow promises a great deal. Null ends it. */
  void watch(@Nullable Watcher watcher);
}
