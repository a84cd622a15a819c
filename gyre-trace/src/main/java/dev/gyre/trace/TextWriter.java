package dev.gyre.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.Phase;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a tree by turn and phase. Turns and phases in which nothing happens are left out, and a
 * browser has only tasks.
 */
final class TextWriter implements Sink {
  /** A callback's heading waits for its end, which names it, unless it prints this much first. */
  private static final int MOST_HELD_CHARACTERS = 100_000;

  private static final String BOLD = "1";
  private static final String DIM = "2";
  private static final String RED = "31";
  private static final String YELLOW = "33";

  private final Writer out;
  private final boolean internals;
  private final boolean color;
  private final Explainer explainer = new Explainer();
  private final @Nullable Question question;

  private boolean hasPhases;
  private long turn;
  private Phase phase = Phase.MAIN;
  private @Nullable String shownHeading;
  private boolean phaseShown;
  private Event.@Nullable Poll heldPoll;

  private Event.@Nullable Start held;
  private @Nullable String heldReason;
  private final List<Event.Output> heldOutput = new ArrayList<>();
  private int heldCharacters;
  private String indent = "  ";
  private long folded;

  TextWriter(OutputStream out, boolean internals, boolean color, @Nullable Question question) {
    this.question = question;
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    this.internals = internals;
    this.color = color;
  }

  @Override
  public void accept(Event event) throws IOException {
    String reason = explainer.follow(event);
    if (question != null) {
      question.follow(event);
    }
    if (event instanceof Event.Header header) {
      hasPhases = header.profile().hasNodeApi();
      out.write(paint(BOLD, plain(header.program())) + " (" + Words.of(header.profile()) + ")\n");
    } else if (event instanceof Event.Turn started) {
      turn = started.turn();
      heldPoll = null;
    } else if (event instanceof Event.PhaseEntered entered) {
      phaseShown &= phase == entered.phase();
      phase = entered.phase();
    } else if (event instanceof Event.Poll poll) {
      poll(poll);
    } else if (event instanceof Event.Start start) {
      release(null);
      held = start;
      heldReason = reason;
    } else if (event instanceof Event.Output output) {
      output(output);
    } else if (event instanceof Event.End end) {
      end(end);
    } else if (event instanceof Event.Finish finish) {
      finish(finish);
    }
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  private void poll(Event.Poll poll) throws IOException {
    heldPoll = poll;
    Long timeout = poll.timeoutMillis();
    if (timeout == null || timeout > 0 || heading().equals(shownHeading)) {
      showPhase();
    }
  }

  private void output(Event.Output output) throws IOException {
    if (held == null) {
      if (output.callback() == Event.NONE) {
        showPhase();
        indent = phase == Phase.MAIN ? "" : "  ";
      }
      print(output);
      return;
    }
    heldOutput.add(output);
    heldCharacters += output.text().length() + 1;
    if (heldCharacters > MOST_HELD_CHARACTERS) {
      release(null);
    }
  }

  private void end(Event.End end) throws IOException {
    if (held != null && end.internal() && !internals && heldOutput.isEmpty()) {
      held = null;
      folded++;
      return;
    }
    release(end);
    if (end.error() != null) {
      line(indent + "  " + paint(RED, "threw " + plain(end.error())));
    }
  }

  private void finish(Event.Finish finish) throws IOException {
    release(null);
    if (finish.message() != null) {
      line(paint(YELLOW, plain(finish.message())));
    }
    line(
        paint(
            DIM,
            (finish.exitCode() == null ? "ended" : "exit code " + finish.exitCode())
                + (" after " + Words.duration(finish.time()))
                + (hasPhases ? " and " + counted(turn, "turn") : "")
                + (folded == 0 ? "" : "; " + counted(folded, "internal callback") + " folded")));
    if (question != null) {
      line("");
      for (String said : question.answer()) {
        line(plain(said));
      }
    }
  }

  /** Writes the callback whose heading has been held back, and what it has printed. */
  private void release(Event.@Nullable End end) throws IOException {
    Event.Start start = held;
    if (start == null) {
      return;
    }
    held = null;
    showPhase();
    boolean drained =
        start.queue() == CallbackQueue.TICK || start.queue() == CallbackQueue.MICROTASK;
    indent = (phase == Phase.MAIN || !hasPhases ? "  " : "    ") + (drained ? "  " : "");
    line(indent + title(start, end) + "  " + paint(DIM, details(start, end)));
    Event.PoolTrip work = start.work();
    if (work != null) {
      line(indent + "  " + paint(DIM, describeTrip(start, work)));
    }
    if (heldReason != null) {
      line(indent + "  " + paint(YELLOW, "↳ " + heldReason));
    }
    for (Event.Output output : heldOutput) {
      print(output);
    }
    heldOutput.clear();
    heldCharacters = 0;
  }

  private String title(Event.Start start, Event.@Nullable End end) {
    String queue = Words.of(start.queue());
    Frame function = end == null ? null : end.function();
    StringBuilder title = new StringBuilder(paint(colorOf(start.queue()), queue));
    title.append(" #").append(start.callback());
    if (function != null && start.queue() != CallbackQueue.SCRIPT) {
      String name = function.function();
      title.append(' ').append(plain(name.isEmpty() ? "<" + Words.place(function) + ">" : name));
    }
    if (!start.label().equals(queue)) {
      title.append(" [").append(plain(start.label())).append(']');
    }
    return title.toString();
  }

  private String details(Event.Start start, Event.@Nullable End end) {
    List<String> details = new ArrayList<>();
    Event.Cause cause = start.shownCause(internals);
    String by = cause == null ? "" : " by #" + cause.callback();
    if (start.at() != null) {
      details.add("from " + plain(Words.place(start.at())) + by);
    } else if (cause != null) {
      details.add("queued" + by);
    }
    if (start.waited() != null) {
      details.add("waited " + Words.duration(start.waited()));
    }
    if (end != null) {
      details.add("ran " + Words.duration(end.ran()));
      if (end.internal()) {
        details.add("internal");
      }
    }
    return String.join(", ", details);
  }

  private static String describeTrip(Event.Start start, Event.PoolTrip work) {
    long submitted = start.time() - (start.waited() == null ? 0 : start.waited());
    return ("pool: queued " + Words.duration(work.started() - submitted))
        + (", worked " + Words.duration(work.finished() - work.started()))
        + (" on " + plain(work.thread()))
        + (", delivered " + Words.duration(start.time() - work.finished()) + " later");
  }

  private void showPhase() throws IOException {
    if (phaseShown) {
      return;
    }
    phaseShown = true;
    if (!heading().equals(shownHeading)) {
      shownHeading = heading();
      line(paint(BOLD, shownHeading));
    }
    if (phase == Phase.MAIN || !hasPhases) {
      return;
    }
    if (heldPoll != null) {
      line("  poll  " + paint(DIM, Words.poll(heldPoll)));
      heldPoll = null;
    }
    if (phase != Phase.POLL) {
      line("  " + Words.of(phase));
    }
  }

  private String heading() {
    if (phase == Phase.MAIN) {
      return "main";
    } else if (!hasPhases) {
      return "tasks";
    }
    return turn == 0 ? "before turn 1" : "turn " + turn;
  }

  private void print(Event.Output output) throws IOException {
    String bar = output.stream().equals("stderr") ? paint(RED, "!") : paint(DIM, "│");
    line(indent + "  " + bar + " " + paint(BOLD, plain(output.text())));
  }

  private void line(String text) throws IOException {
    out.write(text);
    out.write('\n');
  }

  private String paint(String style, String text) {
    return color ? "\033[" + style + "m" + text + "\033[0m" : text;
  }

  private static String colorOf(CallbackQueue queue) {
    return switch (queue) {
      case SCRIPT -> BOLD;
      case TIMER -> YELLOW;
      case IMMEDIATE -> "32";
      case IO, CLOSE -> "34";
      case TICK -> "35";
      case MICROTASK -> "36";
    };
  }

  private static String counted(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Spells out control characters, so that a program's text cannot steer the terminal. */
  private static String plain(String text) {
    StringBuilder plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (Character.isISOControl(next) && next != '\t') {
        plain.append("\\x%02x".formatted((int) next));
      } else {
        plain.append(next);
      }
    }
    return plain.toString();
  }
}
