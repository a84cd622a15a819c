package dev.gyre.trace;

import static dev.gyre.loop.spi.CallbackQueue.CLOSE;
import static dev.gyre.loop.spi.CallbackQueue.IMMEDIATE;
import static dev.gyre.loop.spi.CallbackQueue.IO;
import static dev.gyre.loop.spi.CallbackQueue.MICROTASK;
import static dev.gyre.loop.spi.CallbackQueue.SCRIPT;
import static dev.gyre.loop.spi.CallbackQueue.TICK;
import static dev.gyre.loop.spi.CallbackQueue.TIMER;

import dev.gyre.loop.Profile;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.Phase;
import dev.gyre.trace.History.Birth;
import dev.gyre.trace.History.Call;

/** Says why the loop ran one callback while another was waiting. */
final class Precedence {
  /**
   * What decided it.
   *
   * @param isTiming whether a quicker or slower machine might have decided otherwise
   */
  record Rule(String text, boolean isTiming) {}

  private final Profile profile;

  Precedence(Profile profile) {
    this.profile = profile;
  }

  private static boolean isDrained(Call call) {
    return call.start.queue() == TICK || call.start.queue() == MICROTASK;
  }

  Rule between(Call ran, Call waited) {
    if (!ran.lane.equals(waited.lane)) {
      return timing("they are on different loops, which keep no order between them");
    } else if (ran.start.queue() == SCRIPT) {
      return fixed("a script runs to its end before any callback");
    } else if (waited.start.queue() == SCRIPT) {
      return fixed("beforeExit and exit come only when the loop has nothing left to do");
    } else if (isDrained(ran)) {
      return missedItsList(waited, ran)
          ? timing(
              "Node 10 drains after the due timers of a list, and this timer was not among them")
          : drainedFirst(ran.start.queue(), waited);
    } else if (isDrained(waited)) {
      return drainPutOff(ran.start.queue());
    }
    return ran.start.queue() == TIMER && waited.start.queue() == TIMER
        ? betweenTimers(ran, waited)
        : betweenPhases(ran, waited);
  }

  private boolean missedItsList(Call timer, Call drained) {
    return !profile.drainsAfterEveryCallback()
        && drained.start.phase() == Phase.TIMERS
        && timer.birth != null
        && timer.birth.joinedAList();
  }

  private Rule drainedFirst(CallbackQueue queue, Call waited) {
    if (!isDrained(waited)) {
      return fixed(
          profile.hasNodeApi()
              ? "ticks and microtasks all run before the loop goes on"
              : "microtasks all run before the next task");
    } else if (waited.start.queue() == TICK && waited.start.task() == Event.NONE) {
      return fixed("a rejection is reported only once no microtask is left");
    } else if (queue != waited.start.queue()) {
      return fixed(
          queue == TICK
              ? "the tick queue is emptied before the microtask queue"
              : "once microtasks are running, their queue is emptied before the next tick");
    } else if (queue == TICK) {
      return fixed("ticks run in the order they were queued");
    }
    return fixed(
        "microtasks run in the order they were queued, and each then or await goes to the back"
            + (profile.awaitTakesOneMicrotask() ? "" : "; in Node 10 an await goes three times"));
  }

  private Rule drainPutOff(CallbackQueue queue) {
    if (profile.drainsAfterEveryCallback() || (queue != TIMER && queue != IMMEDIATE)) {
      return timing("an uncaught error put off ticks and microtasks until after the next callback");
    }
    return queue == IMMEDIATE
        ? fixed("Node 10 runs a whole batch of immediates before any tick or microtask")
        : timing(
            "Node 10 runs all the due timers of a list before any tick or microtask,"
                + " and these were due together");
  }

  private Rule betweenTimers(Call ran, Call waited) {
    Birth first = ran.birth;
    Birth second = waited.birth;
    Long firstDelay = ran.start.delayMillis();
    Long secondDelay = waited.start.delayMillis();
    if (first == null || second == null || firstDelay == null || secondDelay == null) {
      return timing("it was due first");
    }
    boolean hasLists = profile.timerQueue() != Profile.TimerQueue.TASKS;
    boolean wasSetFirst = ran.start.task() < waited.start.task();
    if (wasSetFirst && firstDelay.equals(secondDelay)) {
      return fixed(
          hasLists
              ? "timers of one delay share a list, and run in the order they were set"
              : "tasks of one delay run in the order they were made");
    } else if (wasSetFirst && firstDelay < secondDelay && !(hasLists && second.joinedAList())) {
      return fixed("it was set earlier and for a shorter time, so it is due first");
    }
    long firstDue = first.schedule().time() + firstDelay * 1000;
    long secondDue = second.schedule().time() + secondDelay * 1000;
    if (hasLists && first.joinedAList() && firstDue > secondDue) {
      return timing(
          "both were overdue, and overdue timers run list by list: the "
              + (firstDelay + " ms list came first, though its timer was due later"));
    }
    return timing(
        "it was due first, at %s against %s, but that depends on when each was set"
                .formatted(Words.duration(firstDue), Words.duration(secondDue))
            + (hasLists && second.joinedAList() ? " and on neither being overdue" : ""));
  }

  private Rule betweenPhases(Call ran, Call waited) {
    CallbackQueue first = ran.start.queue();
    CallbackQueue second = waited.start.queue();
    if (first == IMMEDIATE && second == IMMEDIATE) {
      return fixed("immediates run in the order they were queued");
    } else if (first == CLOSE && second == CLOSE) {
      return fixed("the close phase takes the handles closed so far, last closed first");
    } else if (first == IO && second == IO) {
      return timing(
          ran.start.work() != null && waited.start.work() != null
              ? "the pool's threads work side by side, and poll delivers what finishes first"
              : "poll delivers what is ready, and that one was ready first");
    } else if (first == TIMER) {
      return timing(
          second == IO
              ? "the timer was due before the I/O had finished"
              : "the timer was already due when the timers phase ran");
    } else if (first == IO) {
      return timing(
          second == TIMER
              ? "the I/O had finished before a timers phase found the timer due"
              : "the I/O had finished in time for a poll, which comes before the %s phase"
                  .formatted(Words.of(waited.start.phase())));
    } else if (second == TIMER && hadATimersPhase(waited, ran)) {
      return timing("the timer was not yet due when the timers phase ran");
    } else if (second == IO
        && (waited.start.work() == null || waited.start.task() <= ran.newestAtPoll)) {
      return timing("the I/O had not finished when the loop last polled");
    }
    return fixed(
        "from where they were scheduled, the loop reaches the %s phase before the %s phase"
            .formatted(Words.of(ran.start.phase()), Words.of(waited.start.phase())));
  }

  /** Where each list has a handle, a timer may also run in the phase that set it. */
  private boolean hadATimersPhase(Call timer, Call before) {
    return timer.birth == null
        || timer.start.task() <= before.newestAtTimers
        || (timer.birth.phase() == Phase.TIMERS
            && profile.timerQueue() != Profile.TimerQueue.LISTS_BY_EXPIRY);
  }

  private static Rule fixed(String text) {
    return new Rule(text, /* isTiming= */ false);
  }

  private static Rule timing(String text) {
    return new Rule(text, /* isTiming= */ true);
  }
}
