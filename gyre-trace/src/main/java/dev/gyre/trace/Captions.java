package dev.gyre.trace;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gyre.loop.Profile;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * The rules that the page states under its steps. They come from the {@link Profile} that decided
 * the order, so the page itself knows no profile. A key such as {@code "tick in timer"} holds
 * inside that kind of callback, in place of {@code "tick"}.
 */
final class Captions {
  private Captions() {}

  static void write(Profile profile, JsonGenerator json) throws IOException {
    json.writeBooleanField("hasPhases", profile.hasNodeApi());
    json.writeBooleanField("hasTimerLists", profile.timerQueue() != Profile.TimerQueue.TASKS);
    Map<String, String> rules = new TreeMap<>(profile.hasNodeApi() ? node(profile) : browser());
    rules.put("script", "Nothing can interrupt it: whatever it schedules has to wait.");
    rules.put("microtask in microtask", "It joins the back of the queue that is being emptied.");
    rules.put(
        "throw",
        profile.uncaughtErrorEndsTheProgram()
            ? "Unless a listener takes it, that ends the program."
            : "That ends only this task.");
    json.writeObjectFieldStart("rules");
    for (Map.Entry<String, String> rule : rules.entrySet()) {
      json.writeStringField(rule.getKey(), rule.getValue());
    }
    json.writeEndObject();
  }

  private static Map<String, String> browser() {
    return Map.of(
        "microtask", "Microtasks run as soon as the call stack is empty, before any task.",
        "timer", "Tasks run one at a time: by due time, and then in the order they were made.",
        "script ended", "The call stack is empty, so microtasks can run.");
  }

  private static Map<String, String> node(Profile profile) {
    Map<String, String> rules = new HashMap<>();
    rules.put("script ended", "The call stack is empty, so ticks and then microtasks can run.");
    rules.put("tick", "Ticks run as soon as the call stack is empty.");
    rules.put("tick in tick", "It joins the back of the queue that is being emptied.");
    rules.put("tick in microtask", "Microtasks are running, so it waits until none is left.");
    rules.put("microtask", "Microtasks run once the call stack is empty and no tick is left.");
    rules.put("timer", "It joins the back of the list for its delay, which is 1 ms at least.");
    rules.put("immediate", "Immediates run in the check phase.");
    rules.put("immediate in immediate", "This check phase has its batch, so it waits a turn.");
    rules.put("pool", "One of the pool's threads does it. Poll will deliver the result.");
    if (!profile.drainsAfterEveryCallback()) {
      for (String queue : new String[] {"tick", "microtask"}) {
        rules.put(queue + " in timer", "It waits until every due timer of this list has run.");
        rules.put(
            queue + " in immediate", "It waits until this whole batch of immediates has run.");
      }
    }
    rules.put(
        "timers phase",
        profile.timersEndTheTurn()
            ? "It runs the timers that are due: once before the first turn, then at the end of each."
            : "It begins each turn, and runs the timers that are due.");
    rules.put(
        "pending phase", "It runs completions held over from earlier, such as finished writes.");
    rules.put("idle phase", "Idle and prepare handles run here, just before poll.");
    rules.put("prepare phase", "Prepare handles run here, just before poll.");
    rules.put("poll phase", "It waits for I/O, and delivers what has finished.");
    rules.put("check phase", "It runs the immediates that were queued before it began.");
    rules.put("close phase", "It runs the close callbacks of handles, last closed first.");
    return rules;
  }
}
