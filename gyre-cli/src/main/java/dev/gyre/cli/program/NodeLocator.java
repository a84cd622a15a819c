package dev.gyre.cli.program;

import dev.gyre.cli.program.sources.Outline;
import dev.gyre.cli.program.sources.WrittenSources;
import dev.gyre.engine.Probe;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.backend.Origin;
import dev.gyre.sim.internal.story.Frame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the lines of a Node program that are running, as they were written. */
public final class NodeLocator implements Origin.Locator {
  private static final String PACKAGES = "/node_modules/";
  private static final int DEEPEST = 60;
  private static final int LINES_BEFORE = 3;
  private static final int LINES_AFTER = 4;
  private static final int WIDEST_LINE = 160;

  /** The name comes from the program's text: built-in functions go by those of their helpers. */
  private static final Pattern CALL =
      Pattern.compile("(?:new )?(?:[\\w$]+\\??\\.)*+(?!(?:promisify|call|apply)\\()([\\w$]+)\\(");

  /** A package's line that only hands a call on, as those of a wrapper around {@code fs} do. */
  private static final Pattern FORWARDING =
      Pattern.compile("\\.(?:call|apply)\\(|new Promise\\(|\\b(?:fs|go)\\$\\w+\\(");

  /** Its name stands in where the user's code did not ask for the work itself. */
  private static final Pattern POOL_USER = Pattern.compile("node:(?:internal/)?(zlib|crypto)");

  private final Path mainFile;
  private final Path folder;
  private final List<String> landmarks;

  /** Each worker and child has a thread and an engine of its own. */
  private final Map<Thread, Stacks> stacks = new HashMap<>();

  private NodeLocator(Path mainFile, NodeOptions options) {
    this.mainFile = mainFile;
    folder = mainFile.resolveSibling("");
    Map<String, String> environment = options.environment();
    landmarks =
        Stream.of(
                mainFile.toString(),
                options.workingDirectory(),
                environment.getOrDefault("TMPDIR", "/tmp"),
                environment.getOrDefault("HOME", "/"))
            .map(path -> path + "/")
            .toList();
  }

  /** Other files are named by the way from the main one, which for a test is its file. */
  public static NodeLocator attach(NodeOptions options) {
    String mainFile = options.arguments().isEmpty() ? "-" : options.arguments().getFirst();
    NodeLocator locator =
        new NodeLocator(asLoaded(Path.of(options.workingDirectory()).resolve(mainFile)), options);
    options.onEveryStart(
        node -> locator.stacks.put(Thread.currentThread(), locator.new Stacks(node)));
    return locator;
  }

  private static Path asLoaded(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException noSuchFile) {
      return file.normalize();
    }
  }

  @Override
  public Origin locate() {
    Stacks running = stacks.get(Thread.currentThread());
    return running == null ? Origin.UNKNOWN : running.locate();
  }

  @Override
  public String home() {
    return folder.toString().replaceFirst("/?$", "/");
  }

  @Override
  public boolean isLandmark(String path) {
    String start = path.replaceFirst("/*$", "/");
    return landmarks.stream().anyMatch(landmark -> landmark.startsWith(start));
  }

  /** A package goes by its name, wherever it is installed. */
  private String moduleOf(String file) {
    if (file.equals(mainFile.toString())) {
      return "";
    } else if (!isOwn(file)) {
      return file.substring(file.lastIndexOf(PACKAGES) + PACKAGES.length());
    }
    return file.startsWith("/") ? folder.relativize(Path.of(file)).toString() : file;
  }

  private boolean isOwn(String file) {
    return !file.substring(file.startsWith(home()) ? home().length() - 1 : 0).contains(PACKAGES);
  }

  private final class Stacks {
    private final Probe probe;
    private final WrittenSources sources;
    private final Map<Probe.Place, Frame> frames = new HashMap<>();
    private final Map<Probe.Place, String> calls = new HashMap<>();
    private final Map<String, List<String>> ranLines = new HashMap<>();
    private final Map<String, List<String>> writtenLines = new HashMap<>();

    Stacks(NodeInstance node) {
      probe = node.engine().probe();
      sources = new WrittenSources(node);
    }

    Origin locate() {
      List<Probe.Place> running = probe.stack(DEEPEST);
      List<Probe.Place> places =
          running.stream()
              .filter(place -> !place.file().startsWith("node:") && !place.file().startsWith("<"))
              .toList();
      List<Frame> stack =
          places.stream().map(place -> frames.computeIfAbsent(place, this::toFrame)).toList();
      List<Frame> telling =
          stack.stream()
              .filter(frame -> frame.isOwn() || !FORWARDING.matcher(frame.code()).find())
              .toList();
      String call =
          stack.isEmpty() || !stack.getFirst().isOwn()
              ? ""
              : calls.computeIfAbsent(places.getFirst(), this::callAt);
      return new Origin(
          call.isEmpty() ? poolUserIn(running) : call, telling.isEmpty() ? stack : telling);
    }

    private static String poolUserIn(List<Probe.Place> running) {
      return running.stream()
          .map(Probe.Place::file)
          .takeWhile(file -> file.startsWith("node:"))
          .map(POOL_USER::matcher)
          .filter(Matcher::lookingAt)
          .map(found -> found.group(1))
          .findFirst()
          .orElse("");
    }

    private String callAt(Probe.Place ran) {
      List<String> lines = ranLines.computeIfAbsent(ran.file(), file -> split(probe.source(file)));
      String text = ran.line() < 1 || ran.line() > lines.size() ? "" : lines.get(ran.line() - 1);
      Matcher call =
          CALL.matcher(text).region(Math.clamp(ran.column() - 1, 0, text.length()), text.length());
      return call.lookingAt() ? call.group(1) : "";
    }

    private Frame toFrame(Probe.Place ran) {
      Probe.Place place = sources.original(ran);
      String file = place.file();
      List<String> lines = writtenLines.computeIfAbsent(file, it -> split(sources.text(it)));
      int from = Math.clamp(place.line() - 1 - LINES_BEFORE, 0, lines.size());
      int to = Math.clamp(place.line() + LINES_AFTER, from, lines.size());
      List<String> around =
          lines.subList(from, to).stream()
              .map(
                  line -> line.length() > WIDEST_LINE ? line.substring(0, WIDEST_LINE) + "…" : line)
              .toList();
      return new Frame(
          file,
          moduleOf(file),
          place.line(),
          Outline.functionAt(lines, place.line()),
          new Frame.Excerpt(from + 1, around),
          isOwn(file),
          /* isEarlier= */ false);
    }

    private static List<String> split(@Nullable String text) {
      return text == null ? List.of() : text.replaceFirst("^\uFEFF", "").lines().toList();
    }
  }
}
