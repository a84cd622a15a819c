package dev.gyre.cli.report;

import dev.gyre.cli.report.Cause.Line;
import dev.gyre.cli.report.Cause.Racer;
import dev.gyre.loop.spi.FileNames;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.search.Account;
import dev.gyre.sim.internal.story.AsyncStack;
import dev.gyre.sim.internal.story.Event;
import dev.gyre.sim.internal.story.EventName;
import dev.gyre.sim.internal.story.Frame;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks from the account of a failure what a reader needs. */
public final class Causes {
  private static final Pattern RUNNER =
      Pattern.compile("/node_modules/(?:mocha|@?jest|jest-[a-z-]+|expect|@?vitest)/");

  private final Account account;
  private final List<Event> racers;
  private final Map<EventName, String> marks = new LinkedHashMap<>();
  private final String folder;

  /** Files are named by the way from {@code folder}, if they are in it. */
  public Causes(Account account, Path folder) {
    this.account = account;
    this.folder = folder.toString().replaceFirst("/?$", "/");
    racers = account.racers();
    for (Event racer : racers) {
      int index = marks.size();
      marks.put(racer.name(), index < 26 ? Character.toString('A' + index) : "#" + (index + 1));
    }
  }

  public Cause toCause(String error, int runs, String savedAt, Commands commands, String trace) {
    int parting = Order.parting(account.usual(), account.actual());
    return new Cause(
        account.sentences(),
        racers.stream().map(this::toRacer).toList(),
        new Order(account.usual(), racers, marks).stepsFrom(parting),
        new Order(account.actual(), racers, marks).stepsFrom(parting),
        error,
        runs,
        commands,
        savedAt,
        ScheduleText.write(account.saved(), account.sentences()),
        trace);
  }

  /** Whether a file, or a line of a stack, is a test runner's, and so says nothing of a failure. */
  public static boolean isOfRunner(String place) {
    return RUNNER.matcher(place).find();
  }

  private Racer toRacer(Event event) {
    return new Racer(
        marks.getOrDefault(event.name(), ""),
        event.name().operation(),
        event.title() + (event.name().host().isEmpty() ? "" : " on " + event.name().host()),
        FileNames.display(event.target()),
        lines(event.stack()),
        lines(event.sender()));
  }

  private List<Line> lines(AsyncStack stack) {
    List<Frame> frames = stack.frames();
    return Stream.concat(
            frames.stream().limit(1),
            frames.stream().skip(1).filter(frame -> !isOfRunner(frame.file())))
        .map(this::toLine)
        .toList();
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
}
