package dev.gyre.trace;

import dev.gyre.loop.Profile;
import dev.gyre.loop.spi.Phase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A trace's callbacks, each linked to its cause, and the lines that they printed. */
final class History {
  /**
   * How a task was made.
   *
   * @param joinedAList whether a timer of the same delay was waiting already
   */
  record Birth(Event.Schedule schedule, Phase phase, boolean joinedAList) {}

  /** A callback, with the newest task at the start of the last timers and poll phases before it. */
  static final class Call {
    final Event.Start start;
    final @Nullable Call cause;
    final @Nullable Birth birth;
    final String lane;
    final long newestAtTimers;
    final long newestAtPoll;
    boolean internal;

    private Call(Event.Start start, History history) {
      this.start = start;
      cause = start.cause() == null ? null : history.calls.get(start.cause().callback());
      birth = start.waited() == null ? null : history.leave(start.task());
      lane = history.lane;
      newestAtTimers = history.newestAtTimers;
      newestAtPoll = history.newestAtPoll;
    }

    /** As in "the immediate from line 3". */
    String name() {
      String noun =
          switch (start.queue()) {
            case SCRIPT -> start.phase() == Phase.MAIN && start.turn() > 0 ? "ending" : "script";
            case IO -> "callback of " + start.label().replaceFirst(" /.*/", " ");
            case CLOSE -> "close callback";
            default -> start.label();
          };
      return "the " + noun + (start.at() == null ? "" : " from line " + start.at().line());
    }

    String numberedName() {
      return name() + " (#" + start.callback() + ")";
    }
  }

  final List<Event.Output> printed = new ArrayList<>();
  Profile profile = Profile.NODE24;

  private final Map<Long, Call> calls = new HashMap<>();
  private final Map<Long, Birth> waiting = new HashMap<>();
  private final Map<Long, Integer> timersByDelay = new HashMap<>();
  private String lane = "";
  private Phase phase = Phase.MAIN;
  private long newestTask;
  private long newestAtTimers;
  private long newestAtPoll;

  /** Takes every event in turn. */
  void follow(Event event) {
    if (event instanceof Event.Header header) {
      profile = header.profile();
    } else if (event instanceof Event.Lane entered) {
      lane = entered.name();
    } else if (event instanceof Event.PhaseEntered entered) {
      phase = entered.phase();
      newestAtTimers = phase == Phase.TIMERS ? newestTask : newestAtTimers;
      newestAtPoll = phase == Phase.POLL ? newestTask : newestAtPoll;
    } else if (event instanceof Event.Schedule schedule) {
      newestTask = schedule.task();
      waiting.put(newestTask, new Birth(schedule, phase, countTimer(schedule, 1) > 1));
    } else if (event instanceof Event.Cancel cancel) {
      leave(cancel.task());
    } else if (event instanceof Event.Start start) {
      calls.put(start.callback(), new Call(start, this));
    } else if (event instanceof Event.End end && calls.containsKey(end.callback())) {
      calls.get(end.callback()).internal = end.internal();
    } else if (event instanceof Event.Output output) {
      printed.add(output);
    }
  }

  /** Null for a line that was printed outside the loop's callbacks. */
  @Nullable Call call(long callback) {
    return calls.get(callback);
  }

  private @Nullable Birth leave(long task) {
    Birth birth = waiting.remove(task);
    if (birth != null) {
      countTimer(birth.schedule, -1);
    }
    return birth;
  }

  private int countTimer(Event.Schedule schedule, int change) {
    Long delay = schedule.delayMillis();
    return delay == null ? 0 : timersByDelay.merge(delay, change, Integer::sum);
  }
}
