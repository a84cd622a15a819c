package dev.gyre.trace;

import dev.gyre.trace.History.Call;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Asks of a text trace why one of two lines was printed before the other. */
final class Question {
  private static final int MOST_EVENTS = 1_000_000;
  private static final int LONGEST_CHAIN = 12;

  private final String one;
  private final String other;
  private final History history = new History();
  private long events;

  Question(String one, String other) {
    this.one = one;
    this.other = other;
  }

  void follow(Event event) {
    if (++events <= MOST_EVENTS) {
      history.follow(event);
    }
  }

  List<String> answer() {
    int oneAt = find(one, -1);
    int otherAt = find(other, oneAt);
    if (oneAt < 0 || otherAt < 0) {
      return List.of(
          "Cannot say why: no %sline with “%s” was printed%s."
              .formatted(
                  oneAt >= 0 && find(other, -1) >= 0 ? "second " : "",
                  oneAt < 0 ? one : other,
                  events > MOST_EVENTS ? " in the first million events" : ""));
    }
    Event.Output first = history.printed.get(Math.min(oneAt, otherAt));
    Event.Output second = history.printed.get(Math.max(oneAt, otherAt));
    Answer answer = Answer.of(history, first.callback(), second.callback());
    List<String> lines = new ArrayList<>();
    lines.add("Why “%s” came before “%s”".formatted(first.text(), second.text()));
    lines.add("  " + chainOf(first));
    lines.add("  " + chainOf(second));
    answer.reasons().forEach(reason -> lines.add("  " + reason));
    lines.add(
        "  "
            + answer.verdict()
            + (answer.isTiming() ? " \"gyre explore\" searches for the other order." : ""));
    return lines;
  }

  /** A line that is just this text is preferred to one that contains it. */
  private int find(String text, int taken) {
    for (Predicate<String> fits :
        List.<Predicate<String>>of(text::equals, it -> it.contains(text))) {
      for (int line = 0; line < history.printed.size(); line++) {
        if (line != taken && fits.test(history.printed.get(line).text())) {
          return line;
        }
      }
    }
    return -1;
  }

  private String chainOf(Event.Output output) {
    ArrayDeque<String> chain = new ArrayDeque<>(List.of("“" + output.text() + "”"));
    for (Call call = history.call(output.callback()); call != null; call = call.cause) {
      if (chain.size() > LONGEST_CHAIN) {
        chain.push("…");
        break;
      } else if (!call.internal) {
        chain.push(call.numberedName());
      }
    }
    return String.join(" → ", chain);
  }
}
