package dev.gyre.cli.report;

import dev.gyre.cli.report.Cause.Line;
import dev.gyre.cli.report.Cause.Racer;
import dev.gyre.cli.report.Cause.Step;
import dev.gyre.loop.spi.FileNames;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.search.Account;
import dev.gyre.sim.internal.story.AsyncStack;
import dev.gyre.sim.internal.story.Event;
import dev.gyre.sim.internal.story.EventName;
import dev.gyre.sim.internal.story.Frame;
import dev.gyre.sim.internal.story.Happening;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Picks from the account of a failure what a reader needs. */
public final class Causes {
  /** How many events are shown after the orders part, and around each that races. */
  private static final int AT_THE_PARTING = 8;

  private static final int AROUND = 2;

  private final Account account;
  private final List<Event> racers;
  private final String folder;

  /** Files are named by the way from {@code folder}, if they are in it. */
  public Causes(Account account, Path folder) {
    this.account = account;
    this.folder = folder.toString().replaceFirst("/?$", "/");
    racers = account.racers();
  }

  public Cause toCause(String error, int runs, Commands commands, String trace) {
    int parting = 0;
    while (parting < Math.min(account.usual().size(), account.actual().size())
        && account.usual().get(parting).isLike(account.actual().get(parting))) {
      parting++;
    }
    return new Cause(
        account.sentences(),
        racers.stream().map(this::toRacer).toList(),
        steps(account.usual(), parting),
        steps(account.actual(), parting),
        error,
        runs,
        commands,
        ScheduleText.write(account.saved(), account.sentences()),
        trace);
  }

  private Racer toRacer(Event event) {
    return new Racer(
        markOf(event.name()),
        event.name().operation(),
        event.words(),
        FileNames.display(event.target()),
        lines(event.stack()),
        lines(event.sender()));
  }

  private List<Line> lines(AsyncStack stack) {
    return stack.frames().stream().map(this::toLine).toList();
  }

  private Line toLine(Frame frame) {
    return new Line(
        frame.file().startsWith(folder) ? frame.file().substring(folder.length()) : frame.file(),
        frame.line(),
        frame.function(),
        frame.code(),
        frame.isOwn(),
        frame.isEarlier(),
        frame.excerpt().firstLine(),
        frame.excerpt().lines());
  }

  private String markOf(EventName name) {
    int index = racers.stream().map(Event::name).toList().indexOf(name);
    return index < 0 ? "" : index < 26 ? Character.toString('A' + index) : "#" + (index + 1);
  }

  private List<Step> steps(List<Happening> order, int parting) {
    if (order.isEmpty()) {
      return List.of();
    }
    List<Integer> marked =
        IntStream.range(0, order.size())
            .filter(at -> !markOf(order.get(at).event().name()).isEmpty())
            .boxed()
            .toList();
    List<Step> steps = new ArrayList<>();
    int skipped = 0;
    for (int at = Math.max(0, parting - 1); at < order.size(); at++) {
      int here = at;
      if (at >= parting + AT_THE_PARTING
          && marked.stream().noneMatch(racer -> Math.abs(racer - here) <= AROUND)) {
        skipped++;
        continue;
      } else if (skipped > 0) {
        steps.add(new Step("", "… " + skipped + " more"));
        skipped = 0;
      }
      steps.add(new Step(markOf(order.get(at).event().name()), describe(order.get(at))));
    }
    steps.add(new Step("", skipped == 0 ? "(the end)" : "… " + skipped + " more"));
    return steps;
  }

  private static String describe(Happening happening) {
    return "%d ms: %s%s"
        .formatted(
            happening.millis(),
            happening.event().words().replaceFirst("^the ", "").replace("`", ""),
            happening.error().isEmpty() ? "" : " → " + happening.error());
  }
}
