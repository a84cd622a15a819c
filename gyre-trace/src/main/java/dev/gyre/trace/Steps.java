package dev.gyre.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Records the call stack as changes to it, within a budget that keeps hot loops from swamping. */
final class Steps {
  static final int DEEPEST_STACK = 64;
  private static final int VISITS_PER_LINE = 25;
  private static final int STATEMENTS_PER_CALLBACK = 1000;

  private final Consumer<Event> events;
  private final Map<Frame, Integer> visits = new HashMap<>();
  private List<Frame> outermostFirst = List.of();
  private int statements;
  private long leftOut;

  Steps(Consumer<Event> events) {
    this.events = events;
  }

  /** Whether the running callback has budget left for this statement. */
  boolean admit(Frame statement) {
    if (statements < STATEMENTS_PER_CALLBACK
        && visits.merge(statement, 1, Integer::sum) <= VISITS_PER_LINE) {
      statements++;
      return true;
    }
    leftOut++;
    return false;
  }

  /** An {@code await} is no call, so a stack taken in one has only its function's first line. */
  List<Frame> atLastStatement(List<Frame> stack) {
    int depth = (int) stack.stream().filter(frame -> !frame.isBuiltIn()).count();
    if (leftOut > 0 || depth == 0 || depth > outermostFirst.size()) {
      return stack;
    }
    Frame top = stack.get(0);
    Frame known = outermostFirst.get(depth - 1);
    List<Frame> corrected = new ArrayList<>(stack);
    if (known.file().equals(top.file()) && known.line() > top.line()) {
      corrected.set(0, known);
    }
    return corrected;
  }

  void record(long time, List<Frame> stack) {
    List<Frame> next = new ArrayList<>();
    for (int i = stack.size() - 1; i >= 0; i--) {
      if (!stack.get(i).isBuiltIn()) {
        next.add(stack.get(i));
      }
    }
    if (!next.equals(outermostFirst)) {
      int keep = 0;
      int common = Math.min(next.size(), outermostFirst.size());
      while (keep < common && next.get(keep).equals(outermostFirst.get(keep))) {
        keep++;
      }
      events.accept(new Event.Step(time, keep, next.subList(keep, next.size())));
      outermostFirst = next;
    }
  }

  /** Empties the stack and renews the budget. Returns how many statements were left out. */
  long callbackEnded() {
    long count = leftOut;
    visits.clear();
    outermostFirst = List.of();
    statements = 0;
    leftOut = 0;
    return count;
  }
}
