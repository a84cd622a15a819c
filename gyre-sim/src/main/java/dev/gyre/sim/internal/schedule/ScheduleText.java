package dev.gyre.sim.internal.schedule;

import dev.gyre.loop.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes and reads the format that {@code docs/schedule-format.md} describes. */
public final class ScheduleText {
  static final String COUNT = "([1-9][0-9]{0,8})";
  private static final String TEST = "test ";
  private static final String END = "end";
  private static final Set<Question> NEED_RIVALS = Set.of(Question.PICK, Question.OVERTAKE);
  private static final Pattern DEVIATION =
      Pattern.compile(
          COUNT + " (stall|hold|pick|overtake|split|fault) (\\S+)#" + COUNT + " " + COUNT);

  private final List<String> lines;
  private int lineNumber;

  private ScheduleText(String text) {
    lines = text.replaceFirst("^\uFEFF", "").lines().map(String::strip).toList();
  }

  /** The notes become comments, for the person who opens the file. */
  public static String write(SavedSchedule schedule, List<String> notes) {
    Settings settings = schedule.settings();
    StringJoiner text = new StringJoiner("\n", "", "\n");
    text.add("gyre-schedule " + (schedule instanceof NamedSchedule ? 2 : 1));
    notes.stream().flatMap(String::lines).forEach(note -> text.add("# " + note));
    text.add("profile " + settings.profile().name().toLowerCase(Locale.ROOT));
    text.add("seed " + settings.seed());
    text.add("max-delay " + settings.maxDelayMillis());
    text.add("faults " + (settings.faults() ? "on" : "off"));
    if (schedule.test() != null) {
      text.add(TEST + schedule.test());
    }
    if (schedule instanceof NamedSchedule named) {
      text.add("outcome " + (named.fails() ? "fails" : "passes"));
      named.moves().forEach(move -> text.add(MoveText.write(move)));
    } else {
      ((Schedule) schedule).deviations().forEach(deviation -> text.add(deviation.toString()));
    }
    return text.add(END).toString();
  }

  /** Throws a {@link ScheduleException} if the text is not a whole schedule. */
  public static SavedSchedule read(String text) {
    return new ScheduleText(text).schedule();
  }

  private SavedSchedule schedule() {
    String version = field("gyre-schedule", "[0-9]+", "2");
    if (!version.matches("[12]")) {
      throw problem("this Gyre reads schedules of versions 1 and 2, not " + version);
    }
    String profile = field("profile", "node24|node10|browser", "node24|node10|browser");
    Settings settings =
        new Settings(
            Profile.valueOf(profile.toUpperCase(Locale.ROOT)),
            seed(),
            Integer.parseInt(field("max-delay", "[0-9]{1,9}", "MILLISECONDS")),
            field("faults", "on|off", "on|off").equals("on"));
    String test = test();
    SavedSchedule schedule =
        version.equals("1")
            ? new Schedule(settings, deviations(), test)
            : new NamedSchedule(
                settings,
                test,
                field("outcome", "fails|passes", "fails|passes").equals("fails"),
                moves());
    for (String line : lines.subList(lineNumber, lines.size())) {
      lineNumber++;
      if (isContent(line)) {
        throw problem("there is more after \"end\"");
      }
    }
    return schedule;
  }

  private @Nullable String test() {
    String line = nextLine();
    if (line.startsWith(TEST)) {
      return line.substring(TEST.length());
    }
    lineNumber--;
    return null;
  }

  private List<Deviation> deviations() {
    List<Deviation> deviations = new ArrayList<>();
    int lastStep = 0;
    for (String line = nextLine(); !line.equals(END); line = nextLine()) {
      Deviation deviation = deviation(line);
      if (deviation.step() <= lastStep) {
        throw problem("step " + deviation.step() + " does not come after step " + lastStep);
      }
      lastStep = deviation.step();
      deviations.add(deviation);
    }
    return deviations;
  }

  private List<Move> moves() {
    List<Move> moves = new ArrayList<>();
    while (true) {
      String line = nextLine();
      MoveText text = line.equals(END) ? null : new MoveText(line, this::problem);
      Move last = moves.isEmpty() ? null : moves.get(moves.size() - 1);
      if (text != null && text.isRival()) {
        if (last == null || last.rival() != null) {
          throw problem("a rival must follow its deviation");
        }
        moves.set(moves.size() - 1, text.asRivalOf(last));
      } else if (last != null && last.rival() == null && NEED_RIVALS.contains(last.question())) {
        throw problem("expected the rival of the " + last.question().word() + " before");
      } else if (text == null) {
        return moves;
      } else {
        moves.add(text.toMove());
      }
    }
  }

  private long seed() {
    try {
      return Long.parseLong(field("seed", "-?[0-9]+", "NUMBER"));
    } catch (NumberFormatException tooLong) {
      throw problem("the seed does not fit in 64 bits");
    }
  }

  private Deviation deviation(String line) {
    Matcher parts = DEVIATION.matcher(line);
    if (!parts.matches()) {
      throw problem("expected \"end\", or a deviation such as \"3 hold mkdir#1 2\"");
    }
    Question question = Question.valueOf(parts.group(2).toUpperCase(Locale.ROOT));
    return new Deviation(
        Integer.parseInt(parts.group(1)),
        new Label(question, parts.group(3), Integer.parseInt(parts.group(4))),
        Integer.parseInt(parts.group(5)));
  }

  private String field(String name, String pattern, String shape) {
    Matcher parts = Pattern.compile(name + " (" + pattern + ")").matcher(nextLine());
    if (!parts.matches()) {
      throw problem("expected \"" + name + " " + shape + "\"");
    }
    return parts.group(1);
  }

  private String nextLine() {
    while (lineNumber < lines.size()) {
      String line = lines.get(lineNumber++);
      if (isContent(line)) {
        return line;
      }
    }
    throw problem("the schedule is cut short here, before its \"end\"");
  }

  private static boolean isContent(String line) {
    return !line.isEmpty() && !line.startsWith("#");
  }

  private ScheduleException problem(String problem) {
    return new ScheduleException(Math.max(1, lineNumber), problem);
  }
}
