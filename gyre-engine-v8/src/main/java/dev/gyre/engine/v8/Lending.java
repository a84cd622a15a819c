package dev.gyre.engine.v8;

import dev.gyre.engine.Releases;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Shared memory counts for the world that made it, until all have collected it. So before that
 * world is judged, the others are asked to.
 */
final class Lending {
  /** Another world may be blocked, or be waiting for this one. */
  private static final long PATIENCE_SECONDS = 2;

  private final V8Engine engine;

  /** Java's own holds on this world's shared memory. */
  final Releases holds = new Releases();

  private final Set<Lending> borrowers = ConcurrentHashMap.newKeySet();
  private final Queue<CompletableFuture<@Nullable Void>> asked = new ConcurrentLinkedQueue<>();
  private volatile boolean ended;

  Lending(V8Engine engine) {
    this.engine = engine;
  }

  /** Safe from any thread. */
  void noteBorrower(Lending other) {
    if (engine.ledger.isLimited() && !equals(other) && borrowers.add(other)) {
      borrowers.removeIf(borrower -> borrower.ended);
    }
  }

  boolean hasLent() {
    return !holds.isEmpty() || !borrowers.isEmpty();
  }

  void awaitBorrowersCollections() {
    try {
      CompletableFuture.allOf(
              borrowers.stream().map(Lending::collectSoon).toArray(CompletableFuture<?>[]::new))
          .get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException worldIsEnding) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException unanswered) {
      // What that world has not let go of counts.
    }
  }

  /** By a task if the world is idle, and by an interrupt if it is not. */
  private synchronized CompletableFuture<@Nullable Void> collectSoon() {
    var collection = new CompletableFuture<@Nullable Void>();
    if (ended) {
      collection.complete(null);
    } else {
      asked.add(collection);
      engine.memoryLimit.askForCheck();
      engine.host.post(this::collectIfAsked);
    }
    return collection;
  }

  void collectIfAsked() {
    if (!asked.isEmpty() && !engine.silenced) {
      Request.COLLECT_GARBAGE.send(engine.world, 0);
      engine.javaObjects.forgetDead();
      answerAll();
    }
  }

  private void answerAll() {
    for (var collection = asked.poll(); collection != null; collection = asked.poll()) {
      collection.complete(null);
    }
  }

  synchronized void end() {
    ended = true;
    answerAll();
  }
}
