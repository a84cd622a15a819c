package dev.gyre.sim.internal.backend;

import dev.gyre.loop.Timeout;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.Phase;
import dev.gyre.sim.internal.schedule.Choice;
import dev.gyre.sim.internal.schedule.Choice.Prospect;
import dev.gyre.sim.internal.schedule.Occasion;
import dev.gyre.sim.internal.schedule.Question;
import dev.gyre.sim.internal.story.Event;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Lets time pass before readings of the clock. Any delay is legal; the ones offered are those that
 * bring the clock, or a new timer's deadline, to the edge of a deadline that is pending.
 */
final class Stalls {
  private static final int MOST_DEADLINES = 8;

  /** A callback that reads the clock more often than this is watching it, and is left alone. */
  private static final int MOST_READINGS = 4;

  /** A reading, with the time before its stall and the longest stall that was legal. */
  private record Reading(Choice choice, long earliestMillis, int most) {
    long millis() {
      return earliestMillis + choice.answer();
    }

    void offerReaching(long millis, Prospect prospect) {
      if (millis > earliestMillis && millis - earliestMillis <= most) {
        choice.offer((int) (millis - earliestMillis), prospect);
      }
    }
  }

  private final World world;
  private final IdentityHashMap<Object, Long> deadlines = new IdentityHashMap<>();
  private final NavigableMap<Long, Set<Object>> timersByDeadline = new TreeMap<>();
  private boolean inTimersPhase;
  private boolean looksForDueTimers;
  private boolean hasTimerHandles;
  private int readingsInCallback;
  private @Nullable Reading byLoop;
  private @Nullable Reading beforeFiring;

  /** The last reading in a callback, until it is known whether it starts a timer. */
  private @Nullable Reading unexplained;

  Stalls(World world) {
    this.world = world;
  }

  void phaseEntered(Phase phase) {
    inTimersPhase = phase == Phase.TIMERS;
    looksForDueTimers = true;
  }

  /** The loop's other readings only size its sleep, and a stall can as well come after that. */
  void beforeLoopReads() {
    if (!inTimersPhase) {
      return;
    }
    boolean findsDue = looksForDueTimers;
    looksForDueTimers = false;
    Reading reading = ask("timers", momentOfReading(), findsDue ? Prospect.HIGH : null);
    byLoop = reading;
    if (reading.choice().answer() > 0 && world.narrator.isOn()) {
      var due = timersByDeadline.subMap(reading.earliestMillis(), false, reading.millis(), true);
      String late = "the loop was " + reading.choice().answer() + " ms late ";
      int told =
          world.narrator.tell(
              (event, timer) ->
                  late
                      + "at "
                      + event
                      + (timer.isEmpty() ? "" : ", so " + timer + " was already due"));
      if (!due.isEmpty()) {
        world.narrator.setRival(
            told, world.narrator.timer(due.lastEntry().getValue().iterator().next()));
      }
    }
  }

  /** The timer that is about to fire, or else what happened last. */
  private Event momentOfReading() {
    var due = world.narrator.isOn() ? timersByDeadline.firstEntry() : null;
    return due != null && due.getKey() <= world.clock.millis()
        ? world.narrator.timer(due.getValue().iterator().next())
        : world.narrator.latest();
  }

  void beforeCallbackReads() {
    settleAsProgramsOwn();
    if (!world.chooser.isWaitingToOpen() && ++readingsInCallback <= MOST_READINGS) {
      Reading reading =
          ask("clock", world.narrator.call("clock", "reading of the clock"), Prospect.LOW);
      unexplained = reading;
      if (reading.choice().answer() > 0) {
        world.narrator.tell(
            (call, none) -> reading.choice().answer() + " ms passed just before " + call);
      }
    }
  }

  void callbackStarted(CallbackQueue queue, Object source) {
    if (queue == CallbackQueue.TIMER) {
      beforeFiring = byLoop;
      forget(source);
    }
  }

  void callbackEnded() {
    settleAsProgramsOwn();
    readingsInCallback = 0;
    looksForDueTimers = true;
  }

  /** A timer that starts outside any callback is an interval, counted from before it fired. */
  void timerStarted(Object timer, boolean inCallback) {
    Reading start = inCallback ? unexplained : beforeFiring;
    unexplained = null;
    readingsInCallback = Math.max(0, readingsInCallback - 1);
    forget(timer);
    long startMillis = start == null ? world.clock.millis() : start.millis();
    world.chooser.observe(startMillis);
    if (!(timer instanceof Timeout timeout)) {
      hasTimerHandles = true;
      world.chooser.admit("a timer handle's deadline is not known to the search");
      return;
    }
    long duration = timeout.delay().toMillis();
    if (start != null && world.chooser.isRecording()) {
      for (long other : deadlinesWithin(start.earliestMillis() + duration - 1, start.most() + 1)) {
        start.offerReaching(other - duration, Prospect.FAIR);
        start.offerReaching(other - duration + 1, Prospect.HIGH);
      }
      for (long other : deadlinesWithin(start.earliestMillis(), start.most())) {
        start.offerReaching(other - 1, Prospect.LOW);
      }
    }
    deadlines.put(timer, startMillis + duration);
    timersByDeadline
        .computeIfAbsent(startMillis + duration, due -> new LinkedHashSet<>())
        .add(timer);
  }

  void forget(Object timer) {
    Long deadline = deadlines.remove(timer);
    if (deadline != null) {
      timersByDeadline.computeIfPresent(
          deadline, (due, timers) -> timers.remove(timer) && timers.isEmpty() ? null : timers);
    }
  }

  private void settleAsProgramsOwn() {
    if (unexplained != null) {
      world.chooser.observe(unexplained.millis());
      world.chooser.admit("the program reads the clock, which has too many values to try");
      unexplained.offerReaching(unexplained.earliestMillis() + 1, Prospect.LOW);
      unexplained.offerReaching(unexplained.earliestMillis() + unexplained.most(), Prospect.FAIR);
      unexplained = null;
    }
  }

  private Reading ask(String subject, Event event, @Nullable Prospect ofMakingDue) {
    long now = world.clock.millis();
    long left = world.settings.maxDelayMillis() - world.clock.stalledMillis();
    int most = (int) Math.max(0, Math.min(left, world.gates.firstLimitMillis() - now));
    Choice choice =
        world.ask(
            Question.STALL,
            subject,
            Occasion.of(event),
            most,
            offers -> {
              if (ofMakingDue != null) {
                deadlinesWithin(now, most)
                    .forEach(due -> offers.offer((int) (due - now), ofMakingDue));
                offers.offer(hasTimerHandles ? most : 0, ofMakingDue);
              }
            });
    world.clock.stall(choice.answer());
    return new Reading(choice, now, most);
  }

  /** The nearest of the deadlines in a span, and the farthest. */
  private List<Long> deadlinesWithin(long afterMillis, int spanMillis) {
    NavigableSet<Long> all =
        timersByDeadline
            .navigableKeySet()
            .subSet(afterMillis, false, afterMillis + spanMillis, true);
    List<Long> chosen = new ArrayList<>(all.stream().limit(MOST_DEADLINES + 1).toList());
    if (chosen.size() > MOST_DEADLINES) {
      chosen.set(MOST_DEADLINES, all.last());
      world.chooser.admit(
          "more than " + MOST_DEADLINES + " timers are due within the longest delay");
    }
    return chosen;
  }
}
