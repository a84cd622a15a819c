package dev.gyre.sim.internal.schedule;

import dev.gyre.loop.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes and reads the format that {@code docs/schedule-format.md} describes. */
public final class ScheduleText {
  private static final String VERSION = "1";
  private static final String COUNT = "([1-9][0-9]{0,8})";
  private static final Pattern DEVIATION =
      Pattern.compile(
          COUNT + " (stall|hold|pick|overtake|split|fault) (\\S+)#" + COUNT + " " + COUNT);

  private final List<String> lines;
  private int lineNumber;

  private ScheduleText(String text) {
    lines = text.replaceFirst("^\uFEFF", "").lines().map(String::strip).toList();
  }

  /** The notes become comments, for the person who opens the file. */
  public static String write(Schedule schedule, List<String> notes) {
    Settings settings = schedule.settings();
    StringJoiner text = new StringJoiner("\n", "", "\n");
    text.add("gyre-schedule " + VERSION);
    notes.stream().flatMap(String::lines).forEach(note -> text.add("# " + note));
    text.add("profile " + settings.profile().name().toLowerCase(Locale.ROOT));
    text.add("seed " + settings.seed());
    text.add("max-delay " + settings.maxDelayMillis());
    text.add("faults " + (settings.faults() ? "on" : "off"));
    if (schedule.test() != null) {
      text.add("test " + schedule.test());
    }
    schedule.deviations().forEach(deviation -> text.add(deviation.toString()));
    return text.add("end").toString();
  }

  /** Throws a {@link ScheduleException} if the text is not a whole schedule. */
  public static Schedule read(String text) {
    return new ScheduleText(text).schedule();
  }

  private Schedule schedule() {
    String version = field("gyre-schedule", "[0-9]+", VERSION);
    if (!version.equals(VERSION)) {
      throw problem("this Gyre reads schedules of version " + VERSION + ", not " + version);
    }
    String profile = field("profile", "node24|node10|browser", "node24|node10|browser");
    Settings settings =
        new Settings(
            Profile.valueOf(profile.toUpperCase(Locale.ROOT)),
            seed(),
            Integer.parseInt(field("max-delay", "[0-9]{1,9}", "MILLISECONDS")),
            field("faults", "on|off", "on|off").equals("on"));
    List<Deviation> deviations = new ArrayList<>();
    int lastStep = 0;
    String first = nextLine();
    String test = first.startsWith("test ") ? first.substring("test ".length()) : null;
    for (String line = test == null ? first : nextLine(); !line.equals("end"); line = nextLine()) {
      Deviation deviation = deviation(line);
      if (deviation.step() <= lastStep) {
        throw problem("step " + deviation.step() + " does not come after step " + lastStep);
      }
      lastStep = deviation.step();
      deviations.add(deviation);
    }
    for (String line : lines.subList(lineNumber, lines.size())) {
      lineNumber++;
      if (isContent(line)) {
        throw problem("there is more after \"end\"");
      }
    }
    return new Schedule(settings, deviations, test);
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
