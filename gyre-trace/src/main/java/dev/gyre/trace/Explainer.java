package dev.gyre.trace;

import static dev.gyre.loop.spi.CallbackQueue.IMMEDIATE;
import static dev.gyre.loop.spi.CallbackQueue.MICROTASK;
import static dev.gyre.loop.spi.CallbackQueue.TICK;
import static dev.gyre.loop.spi.CallbackQueue.TIMER;

import dev.gyre.loop.Profile;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.Phase;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says why a callback did not run sooner, where that may surprise.
 *
 * <p>The reason goes to the callback that was overtaken, because only by then is it known that
 * neither of the two is internal. Task numbers tell what was scheduled before what: times can tie.
 */
final class Explainer {
  private static final long NOTICEABLY_LATE_MICROS = 20_000;

  /** A callback, with the newest task at its start and at the timers phase before it. */
  private record Ran(
      Event.Start start, long newestTask, long newestAtTimers, @Nullable String reason) {}

  private final Map<CallbackQueue, Ran> latest = new EnumMap<>(CallbackQueue.class);
  private final ArrayDeque<Ran> running = new ArrayDeque<>();
  private Profile profile = Profile.NODE24;
  private Phase phase = Phase.MAIN;
  private long newestTask;
  private long newestAtTimers;
  private long newestAtPhase;
  private long newestBeforeLastCheck;
  private long newestAfterLastCheck;
  private @Nullable String previousReason;

  /** Takes every event in turn. For a start, it may give a reason, but not twice in a row. */
  @Nullable String follow(Event event) {
    if (event instanceof Event.Header header) {
      profile = header.profile();
    } else if (event instanceof Event.Lane) {
      latest.clear(); // One loop's callbacks do not hold up another's.
    } else if (event instanceof Event.Schedule schedule) {
      newestTask = schedule.task();
    } else if (event instanceof Event.PhaseEntered entered) {
      enter(entered.phase());
    } else if (event instanceof Event.Start start) {
      String reason = start.waited() == null ? null : explain(start);
      running.push(new Ran(start, newestTask, newestAtTimers, reason));
      return reason == null || reason.equals(previousReason) ? null : reason;
    } else if (event instanceof Event.End end && !running.isEmpty()) {
      Ran ran = running.pop();
      if (!end.internal()) {
        latest.put(ran.start.queue(), ran);
        previousReason = ran.reason;
      }
    }
    return null;
  }

  private void enter(Phase entered) {
    if (phase == Phase.CHECK) {
      newestBeforeLastCheck = newestAtPhase;
      newestAfterLastCheck = newestTask;
    }
    if (entered == Phase.TIMERS) {
      newestAtTimers = newestTask;
    }
    phase = entered;
    newestAtPhase = newestTask;
  }

  private @Nullable String explain(Event.Start start) {
    return switch (start.queue()) {
      case TICK, MICROTASK -> explainDrained(start);
      case TIMER -> start.delayMillis() == null ? null : explainTimer(start, start.delayMillis());
      case IMMEDIATE -> explainImmediate(start);
      default -> null;
    };
  }

  private @Nullable String explainDrained(Event.Start start) {
    if (ranWhileWaiting(TIMER, start) != null || ranWhileWaiting(IMMEDIATE, start) != null) {
      return !profile.drainsAfterEveryCallback()
          ? "Node 10 drains after a whole list of timers or batch of immediates, not after each"
          : "an uncaught error put off the drain";
    } else if (start.queue() == MICROTASK) {
      return overtook(TICK, start) ? "ticks drain before microtasks" : null;
    }
    return ranWhileWaiting(MICROTASK, start) == null
        ? null
        : "once microtasks are running, their queue empties before the next tick";
  }

  private @Nullable String explainTimer(Event.Start start, long delayMillis) {
    long due = due(start);
    Ran immediate = ranWhileWaiting(IMMEDIATE, start);
    if (immediate != null && (delayMillis <= 1 || due <= immediate.start.time())) {
      return start.task() <= immediate.newestAtTimers
          ? "the " + delayMillis + " ms timer was not yet due when the timers phase ran"
          : "the check phase came before the next timers phase";
    }
    Ran timer = ranWhileWaiting(TIMER, start);
    Long otherDelay = timer == null ? null : timer.start.delayMillis();
    if (timer != null && otherDelay != null && profile.timerQueue() != Profile.TimerQueue.TASKS) {
      // Node counts in whole milliseconds, so less than one proves nothing.
      if (otherDelay != delayMillis && due(timer.start) > due + 1000) {
        return "overdue timers run list by list, and the " + otherDelay + " ms list came first";
      }
    }
    if (delayMillis > 1 && start.time() - due >= NOTICEABLY_LATE_MICROS) {
      return Words.duration(start.time() - due) + " late: a timer cannot interrupt other work";
    }
    return delayMillis <= 1 ? explainWaitForDrain(start) : null;
  }

  private @Nullable String explainImmediate(Event.Start start) {
    if (start.task() > newestBeforeLastCheck && start.task() <= newestAfterLastCheck) {
      return "queued during the check phase, so it waited for the next turn";
    }
    Ran timer = ranWhileWaiting(TIMER, start);
    Long delayMillis = timer == null ? null : timer.start.delayMillis();
    if (delayMillis != null) {
      return "the " + delayMillis + " ms timer was already due when the timers phase ran";
    }
    return explainWaitForDrain(start);
  }

  private @Nullable String explainWaitForDrain(Event.Start start) {
    if (!overtook(TICK, start) && !overtook(MICROTASK, start)) {
      return null;
    }
    return !profile.hasNodeApi()
        ? "microtasks drain before the next task"
        : "ticks and microtasks drain before the loop goes on";
  }

  /** The latest callback of {@code queue}, if {@code waiter} was scheduled before it started. */
  private @Nullable Ran ranWhileWaiting(CallbackQueue queue, Event.Start waiter) {
    Ran ran = latest.get(queue);
    return ran != null && waiter.task() <= ran.newestTask ? ran : null;
  }

  /** Whether a callback of {@code queue} was scheduled after {@code waiter} and ran before it. */
  private boolean overtook(CallbackQueue queue, Event.Start waiter) {
    Ran ran = latest.get(queue);
    return ran != null && ran.start.task() > waiter.task();
  }

  private static long due(Event.Start timer) {
    Long waited = timer.waited();
    Long delayMillis = timer.delayMillis();
    return waited == null || delayMillis == null
        ? timer.time()
        : timer.time() - waited + delayMillis * 1000;
  }
}
