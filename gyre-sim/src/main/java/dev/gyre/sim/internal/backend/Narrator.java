package dev.gyre.sim.internal.backend;

import dev.gyre.loop.Timeout;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells a run's deviations in the program's terms. With no locator, it does nothing. */
final class Narrator {
  private final Origin.@Nullable Locator locator;
  private final IdentityHashMap<Object, Origin> origins = new IdentityHashMap<>();
  private final List<Supplier<String>> sentences = new ArrayList<>();

  /** What led to the running callback. It stands in for code that is all built-in. */
  private @Nullable Origin cause;

  Narrator(Origin.@Nullable Locator locator) {
    this.locator = locator;
  }

  void scheduled(Object source) {
    Origin origin = here();
    if (origin != null) {
      origins.putIfAbsent(source, origin);
    }
  }

  void callbackStarted(Object source) {
    if (locator != null) {
      cause = origins.get(source);
    }
  }

  /** Names the call that is under way: "the `writeFile` at line 18". */
  String call(String otherwise) {
    if (locator == null) {
      return otherwise;
    }
    Origin origin = here();
    boolean named = origin != null && !origin.call().isEmpty();
    return place("`" + (origin != null && named ? origin.call() : otherwise) + "`", origin);
  }

  /** Names something that is being made: "the socket at line 7". */
  String thing(String noun) {
    return locator == null ? noun : place(noun, here());
  }

  String timer(Object timer) {
    String noun =
        timer instanceof Timeout timeout ? timeout.delay().toMillis() + " ms timer" : "timer";
    return place(noun, origins.get(timer));
  }

  String immediate(Object immediate) {
    return place("immediate", origins.get(immediate));
  }

  boolean isOn() {
    return locator != null;
  }

  /** The sentence is made when the run is over, by when a delay's consequences are known. */
  void tell(Supplier<String> sentence) {
    if (locator != null) {
      sentences.add(sentence);
    }
  }

  List<String> sentences() {
    return sentences.stream().map(Supplier::get).toList();
  }

  private @Nullable Origin here() {
    Origin origin = locator == null ? null : locator.locate();
    return origin == null ? cause : origin;
  }

  private static String place(String noun, @Nullable Origin origin) {
    return "the " + noun + (origin == null ? "" : " at " + origin.place());
  }
}
