package dev.gyre.sim.internal.story;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The events of one explained run, and when each was made, began and ended. */
public final class Journal {
  /** The moment of what has not happened. */
  public static final long NEVER = Long.MAX_VALUE;

  /** Bounds the memory of a long run. Later events are named, but not kept. */
  private static final int MOST_KEPT = 200_000;

  /** The moments of one event. They count what the journal has heard, not time. */
  public static final class Life {
    private long made = NEVER;
    private long passed = NEVER;
    private long began = NEVER;
    private long ended = NEVER;

    public long made() {
      return made;
    }

    /** When it was first let through without being held. */
    public long passed() {
      return passed;
    }

    /** When it took effect, which for a request may be before it ends. */
    public long began() {
      return began;
    }

    public long ended() {
      return ended;
    }
  }

  private final Map<EventName, Integer> counts = new HashMap<>();
  private final Map<EventName, Life> lives = new LinkedHashMap<>();
  private final List<Happening> order = new ArrayList<>();
  private boolean isOpen;
  private long now;

  /** A journal stays empty unless the run has someone to find its stacks. */
  public void open() {
    isOpen = true;
  }

  public boolean isOpen() {
    return isOpen;
  }

  /** Keeps an event's moments however long the run is. */
  public void follow(EventName name) {
    lives.putIfAbsent(name, new Life());
  }

  /** Names the next event of a description. */
  public EventName make(EventName description) {
    EventName name = description.withNth(counts.merge(description.kind(), 1, Integer::sum));
    if (lives.size() < MOST_KEPT) {
      follow(name);
    }
    lifeOf(name).made = ++now;
    return name;
  }

  public void passed(Event event) {
    Life life = lifeOf(event.name());
    life.passed = Math.min(life.passed, ++now);
  }

  public void began(Event event) {
    Life life = lifeOf(event.name());
    life.began = Math.min(life.began, ++now);
  }

  public void ended(Happening happening) {
    began(happening.event());
    Life life = lifeOf(happening.event().name());
    life.ended = Math.min(life.ended, ++now);
    note(happening);
  }

  /** Adds to the order what is not yet an event's end. */
  public void note(Happening happening) {
    if (order.size() < MOST_KEPT) {
      order.add(happening);
    }
  }

  public long now() {
    return now;
  }

  public Life lifeOf(EventName name) {
    Life life = lives.get(name);
    return life == null ? new Life() : life;
  }

  public List<Happening> order() {
    return order;
  }

  /** How many events of this one's description there have been. */
  public int countLike(EventName name) {
    return counts.getOrDefault(name.kind(), 0);
  }

  /** An event that may be the missing one, moved or changed. */
  public Optional<EventName> nearestTo(EventName missing) {
    return lives.keySet().stream()
        .filter(name -> lifeOf(name).made != NEVER && name.resembles(missing))
        .findFirst();
  }
}
