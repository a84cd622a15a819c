package dev.gyre.engine.v8;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Loads V8 and makes the first isolate on another core, while the process is still starting. */
final class HeadStart {
  private static boolean given;
  private static @Nullable CompletableFuture<Long> world;

  private HeadStart() {}

  static synchronized void give() {
    if (!given) {
      given = true;
      CompletableFuture<Long> made = new CompletableFuture<>();
      world = made;
      Thread.ofPlatform().name("gyre-v8-start").daemon().start(() -> make(made));
    }
  }

  private static void make(CompletableFuture<Long> made) {
    try {
      made.complete(Request.OPEN.send(0, 0, 0, 0));
    } catch (RuntimeException | LinkageError failure) {
      made.completeExceptionally(failure);
    }
  }

  /** Zero if there is none. */
  static synchronized long takeWorld() {
    CompletableFuture<Long> made = world;
    world = null;
    if (made == null) {
      return 0;
    }
    // There is work to do while it is made.
    CodeCache.builtIns();
    Upcalls.link();
    return made.join();
  }
}
