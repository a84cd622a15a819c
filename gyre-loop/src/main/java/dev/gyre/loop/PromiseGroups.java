package dev.gyre.loop;

import dev.gyre.loop.Promise.Resolvers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The promises that wait for several others. */
final class PromiseGroups {
  private PromiseGroups() {}

  static <T extends @Nullable Object> Promise<List<T>> all(
      EventLoop loop, List<Promise<T>> promises) {
    Resolvers<List<T>> result = start(loop, promises);
    var values = new Tally<T>(promises.size(), result::resolve);
    promises.forEach(promise -> promise.subscribe(values.nextSlot(), result::reject));
    return result.promise();
  }

  static <T extends @Nullable Object> Promise<List<Outcome<T>>> allSettled(
      EventLoop loop, List<Promise<T>> promises) {
    Resolvers<List<Outcome<T>>> result = start(loop, promises);
    var outcomes = new Tally<Outcome<T>>(promises.size(), result::resolve);
    promises.forEach(promise -> promise.subscribe(outcomes.nextSlot()));
    return result.promise();
  }

  static <T extends @Nullable Object> Promise<T> any(EventLoop loop, List<Promise<T>> promises) {
    Resolvers<T> result = start(loop, promises);
    var reasons =
        new Tally<Throwable>(promises.size(), all -> result.reject(new AggregateException(all)));
    promises.forEach(promise -> promise.subscribe(result::resolve, reasons.nextSlot()));
    return result.promise();
  }

  static <T extends @Nullable Object> Promise<T> race(EventLoop loop, List<Promise<T>> promises) {
    Resolvers<T> result = start(loop, promises);
    promises.forEach(promise -> promise.subscribe(result::resolve, result::reject));
    return result.promise();
  }

  private static <R extends @Nullable Object> Resolvers<R> start(
      EventLoop loop, List<? extends Promise<?>> promises) {
    if (!promises.stream().allMatch(promise -> promise.belongsTo(loop))) {
      throw Promise.ofAnotherLoop();
    }
    return Promise.withResolvers(loop);
  }

  /**
   * Collects one item for each slot, in any order, and hands them over in the order of the slots.
   */
  private static final class Tally<V extends @Nullable Object> {
    private final Map<Integer, V> bySlot = new TreeMap<>();
    private final int size;
    private final Consumer<List<V>> whenFull;
    private int slots;

    Tally(int size, Consumer<List<V>> whenFull) {
      this.size = size;
      this.whenFull = whenFull;
      finishIfFull();
    }

    Consumer<V> nextSlot() {
      int slot = slots++;
      return item -> {
        bySlot.put(slot, item);
        finishIfFull();
      };
    }

    private void finishIfFull() {
      if (bySlot.size() == size) {
        whenFull.accept(Collections.unmodifiableList(new ArrayList<V>(bySlot.values())));
      }
    }
  }
}
