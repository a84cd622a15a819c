package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each expected order is what Node 24 prints for the same program. */
class PromiseTest {
  private final EventLoop loop = EventLoop.create();
  private final List<String> log = new ArrayList<>();

  @AfterEach
  void closeLoop() {
    loop.close();
  }

  private Promise<Integer> resolved() {
    return Promise.resolve(loop, 0);
  }

  private Promise<Integer> rejected(String message) {
    return Promise.reject(loop, new IOException(message));
  }

  private <T> Promise<Boolean> say(Promise<T> promise, String line) {
    return promise.then(value -> log.add(line));
  }

  /** Counts the rounds of microtasks. */
  private void steps() {
    Promise<?> chain = resolved();
    for (int step = 1; step <= 4; step++) {
      chain = say(chain, "step " + step);
    }
  }

  private void assertPrints(String lines) {
    loop.run();
    assertThat(String.join(", ", log)).isEqualTo(lines);
  }

  @Test
  void resolvingWithAPromiseCostsTwoMore() {
    Promise.Resolvers<Integer> outer = Promise.withResolvers(loop);
    outer.adopt(resolved());
    say(outer.promise(), "returned a promise");
    say(resolved(), "returned a value");
    steps();
    assertPrints("returned a value, step 1, step 2, returned a promise, step 3, step 4");
  }

  @Test
  void aHandlerThatReturnsAPromiseCostsTwoMore() {
    say(resolved().thenCompose(value -> resolved()), "composed");
    steps();
    assertPrints("step 1, step 2, step 3, composed, step 4");
  }

  @Test
  void insideAHandlerMicrotasksBeatTicks() {
    loop.nextTick(() -> log.add("tick before"));
    say(resolved(), "microtask before");
    resolved()
        .thenAccept(
            value -> {
              loop.nextTick(() -> log.add("tick after"));
              say(resolved(), "microtask after");
            });
    assertPrints("tick before, microtask before, microtask after, tick after");
  }

  @Test
  void nothingDrainsInsideACallback() {
    loop.setImmediate(
        () ->
            List.of("A", "B")
                .forEach(
                    name -> {
                      log.add("listener " + name);
                      say(resolved(), "microtask " + name);
                      loop.nextTick(() -> log.add("tick " + name));
                    }));
    assertPrints("listener A, listener B, tick A, tick B, microtask A, microtask B");
  }

  @Test
  void finallyAddsTwoMicrotasks() {
    say(resolved().andFinally(() -> log.add("finally")), "after finally");
    say(say(resolved(), "then"), "after then");
    steps();
    assertPrints("finally, then, step 1, after then, step 2, step 3, after finally, step 4");
  }

  @Test
  void aMicrotaskFromATickWaitsForAllTicks() {
    loop.nextTick(
        () -> {
          log.add("tick 1");
          say(resolved(), "microtask");
          loop.nextTick(
              () -> {
                log.add("tick 2");
                loop.nextTick(() -> log.add("tick 3"));
              });
        });
    assertPrints("tick 1, tick 2, tick 3, microtask");
  }

  @Test
  void aTickFromAMicrotaskWaitsForAllMicrotasks() {
    Promise<?> first =
        resolved()
            .thenAccept(
                value -> {
                  log.add("microtask 1");
                  loop.nextTick(() -> log.add("tick"));
                });
    say(say(first, "microtask 2"), "microtask 3");
    assertPrints("microtask 1, microtask 2, microtask 3, tick");
  }

  @Test
  void thousandsOfTicksKeepTheirOrderAheadOfAMicrotask() {
    List<Integer> visited = new ArrayList<>();
    resolved().then(value -> log.add("ran " + visited.size()));
    for (int i = 0; i < 5000; i++) {
      int index = i;
      loop.nextTick(
          () -> {
            visited.add(index);
            loop.nextTick(() -> visited.add(index + 5000));
          });
    }
    assertPrints("ran 10000");
    assertThat(visited).isSorted();
  }

  @Test
  void queueMicrotaskSharesTheQueue() {
    loop.queueMicrotask(
        () -> {
          log.add("queued 1");
          loop.queueMicrotask(() -> log.add("queued 3"));
        });
    say(say(resolved(), "reaction 1"), "reaction 2");
    loop.queueMicrotask(() -> log.add("queued 2"));
    assertPrints("queued 1, reaction 1, queued 2, queued 3, reaction 2");
  }

  @Test
  void theQueuesAlternateUntilBothAreEmpty() {
    loop.setImmediate(() -> log.add("immediate"));
    bounce(1);
    assertPrints("tick 1, microtask 1, tick 2, microtask 2, tick 3, microtask 3, immediate");
  }

  private void bounce(int round) {
    if (round <= 3) {
      loop.nextTick(
          () -> {
            log.add("tick " + round);
            resolved()
                .thenAccept(
                    value -> {
                      log.add("microtask " + round);
                      bounce(round + 1);
                    });
          });
    }
  }

  @Test
  void aGroupCostsOneMicrotaskUnlessItIsEmpty() {
    say(Promise.all(loop, List.of(resolved(), resolved())), "all");
    say(Promise.race(loop, List.of(resolved(), rejected("late"))), "race");
    say(Promise.any(loop, List.of(rejected("early"), resolved())), "any");
    say(Promise.allSettled(loop, List.of(rejected("one"))), "allSettled");
    say(Promise.all(loop, List.<Promise<Integer>>of()), "empty all");
    say(Promise.race(loop, List.<Promise<Integer>>of()), "empty race");
    steps();
    assertPrints("empty all, step 1, all, race, any, allSettled, step 2, step 3, step 4");
  }

  @Test
  void groupsKeepTheOrderGiven() {
    Promise<Integer> slow = resolved().then(value -> 1);
    Promise.all(loop, List.of(slow, resolved())).then(values -> log.add("all " + values));
    Promise.race(loop, List.of(slow, resolved())).then(value -> log.add("race " + value));
    Promise.all(loop, List.of(slow, rejected("first")))
        .then(values -> false, error -> log.add(error.getMessage()));
    Promise.any(loop, List.of(rejected("a").then(value -> 1), rejected("b")))
        .then(
            value -> false,
            error ->
                log.add(
                    ((AggregateException) error)
                        .reasons().stream().map(Throwable::getMessage).toList().toString()));
    assertPrints("race 0, first, all [1, 0], [a, b]");
  }

  @Test
  void aThrowSkipsToTheNextCatch() {
    resolved()
        .<String>then(
            value -> {
              throw new IOException("thrown");
            })
        .then(value -> "skipped")
        .andFinally(() -> log.add("finally"))
        .catching(Throwable::getMessage)
        .thenAccept(log::add);
    assertPrints("finally, thrown");
  }

  @Test
  void onlyTheFirstDecisionCounts() {
    Promise.Resolvers<Integer> resolvers = Promise.withResolvers(loop);
    resolvers.adopt(Promise.resolve(loop, 1));
    resolvers.resolve(2);
    resolvers.reject(new IOException());
    resolvers.promise().then(value -> log.add("got " + value));
    assertPrints("got 1");
  }

  @Test
  void aPromiseCannotWaitForItself() {
    Promise.Resolvers<Integer> resolvers = Promise.withResolvers(loop);
    resolvers.adopt(resolvers.promise());
    assertThatThrownBy(loop::run).hasRootCauseMessage("A promise cannot wait for itself");
  }

  @Test
  void rejectionsAreReportedWhenTheDrainRunsDry() {
    Promise.onUnhandledRejection(loop, reason -> log.add("unhandled " + reason.getMessage()));
    Promise.onRejectionHandled(loop, reason -> log.add("handled " + reason.getMessage()));
    Promise<Integer> late = rejected("late");
    Promise<Integer> inTime = rejected("in time");
    resolved().thenAccept(value -> loop.nextTick(() -> inTime.catching(reason -> 0)));
    loop.setImmediate(
        () -> {
          log.add("immediate");
          rejected("second");
          late.catching(reason -> 0);
        });
    assertPrints("unhandled late, immediate, handled late, unhandled second");
  }

  @Test
  void withNoListenerEachRejectionEndsARun() {
    rejected("one");
    rejected("two");
    assertThatThrownBy(loop::run)
        .isInstanceOf(UnhandledRejectionException.class)
        .hasRootCauseMessage("one");
    assertThatThrownBy(loop::run).hasRootCauseMessage("two");
  }

  @Test
  void blockingCodeRunsElsewhereAndComesBackOnTheLoop() {
    Executor newThread = task -> new Thread(task).start();
    Promise.offload(loop, loop::isLoopThread)
        .then(onLoop -> log.add("pool " + onLoop + " " + loop.isLoopThread()))
        .thenCompose(
            added ->
                Promise.offload(
                    loop,
                    newThread,
                    () -> {
                      throw new IOException("executor " + loop.isLoopThread());
                    }))
        .catching(error -> log.add(error.getMessage()));
    assertPrints("pool false true, executor false");
  }

  @Test
  void aFutureKeepsTheLoopAliveAndKeepsItsCause() {
    CompletableFuture<Integer> source = new CompletableFuture<>();
    var cause = new IOException("cause");
    CompletableFuture<Integer> back =
        Promise.from(loop, source.thenApply(value -> value)).toCompletableFuture();
    assertThat(loop.run(RunMode.NO_WAIT)).isTrue();
    source.completeExceptionally(cause);
    loop.run();
    assertThat(back.handle((value, error) -> error).join()).isSameAs(cause);
  }

  @Test
  void aRequestBecomesAPromise() {
    Promise.<FileStats>ofCallback(loop, done -> AsyncFiles.of(loop).stat("no such file", done))
        .then(stats -> false, error -> log.add(error.getMessage()));
    assertPrints("ENOENT: no such file or directory, stat 'no such file'");
  }

  @Test
  void aPromiseStaysOnItsLoopAndThread() {
    try (EventLoop other = EventLoop.create()) {
      assertThatThrownBy(() -> Promise.all(other, List.of(resolved())))
          .hasMessageContaining("another loop");
    }
    Promise<Integer> promise = resolved();
    assertThatThrownBy(() -> CompletableFuture.runAsync(() -> say(promise, "never")).join())
        .hasMessageContaining("then() was called on thread");
  }
}
