package dev.gyre.cli.run;

import dev.gyre.cli.program.Millis;
import dev.gyre.node.runtime.NodeOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options of {@code gyre run} that watch the loop. */
final class DiagnosticOptions {
  private static final String ONLY_ON_INTERRUPT = "";

  @Option(
      names = "--why-alive",
      arity = "0..1",
      fallbackValue = ONLY_ON_INTERRUPT,
      converter = OptionalMillis.class,
      preprocessor = OptionalMillis.class,
      paramLabel = "MS",
      description = "On Ctrl-C, and after MS if given, list what keeps the loop alive.")
  @Nullable Duration whyAlive;

  @Option(
      names = "--warn-blocked",
      converter = Millis.class,
      paramLabel = "MS",
      description = "Report a callback or drain that holds the loop for MS, with its stack.")
  @Nullable Duration warnBlocked;

  @Option(names = "--metrics", description = "At exit, print the loop's delay and utilisation.")
  boolean metrics;

  @Option(
      names = "--jfr",
      paramLabel = "FILE",
      description = "Write a Java Flight Recorder file that has the loop's events.")
  @Nullable Path jfr;

  boolean reportsOnInterrupt() {
    return whyAlive != null || metrics || jfr != null;
  }

  /** Has the program watched as the options say, with reports on its standard error. */
  NodeOptions applyTo(NodeOptions options) {
    Reports reports = new Reports(options.stdio());
    if (whyAlive != null) {
      new AliveReport(reports, whyAlive).attach(options);
    }
    if (warnBlocked != null) {
      reports.warnWhenBlocked(options, warnBlocked);
    }
    if (metrics || jfr != null) {
      new MetricsReport(metrics ? reports : null, jfr).attach(options);
    }
    return options;
  }

  static final class OptionalMillis extends Millis implements IParameterPreprocessor {
    /** Keeps {@code --why-alive app.js} from taking the file for a time. */
    @Override
    @SuppressWarnings("JdkObsolete") // Picocli's interface has a Stack.
    public boolean preprocess(
        Stack<String> unread, CommandSpec command, ArgSpec option, Map<String, Object> info) {
      boolean attached = "=".equals(info.get("separator"));
      if (!attached && !unread.isEmpty() && !TIME.matcher(unread.peek()).matches()) {
        unread.push(ONLY_ON_INTERRUPT);
      }
      return false;
    }

    @Override
    public Duration convert(String text) {
      return text.equals(ONLY_ON_INTERRUPT) ? Duration.ZERO : super.convert(text);
    }
  }
}
