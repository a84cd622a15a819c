package dev.gyre.engine;

import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What is to be let go when Java has collected its user. A cleaner does that some time later, and
 * this can also do it straight after a {@linkplain JavaCollector collection}. Safe from any thread.
 */
public final class Releases {
  private final Map<PhantomReference<Object>, Cleaner.Cleanable> waiting =
      new ConcurrentHashMap<>();

  public Releases() {}

  /** {@code release} runs once, and must not refer to {@code user}. */
  public void add(Cleaner cleaner, Object user, Runnable release) {
    var watch = new PhantomReference<>(user, null);
    try {
      waiting.put(
          watch,
          cleaner.register(
              user,
              () -> {
                release.run();
                waiting.remove(watch);
              }));
    } finally {
      Reference.reachabilityFence(user);
    }
  }

  public boolean isEmpty() {
    return waiting.isEmpty();
  }

  public void runDue() {
    waiting.forEach(
        (watch, release) -> {
          if (watch.refersTo(null)) {
            release.clean();
          }
        });
  }
}
