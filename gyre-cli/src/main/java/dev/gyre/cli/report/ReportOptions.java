package dev.gyre.cli.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Which reports a command writes, and where. */
public final class ReportOptions {
  @Option(names = "--json", description = "Print the findings as JSON.")
  public boolean json;

  @Option(names = "--github", description = "Also print annotations for GitHub Actions.")
  boolean github;

  @Option(names = "--junit", paramLabel = "FILE", description = "Write a report in JUnit's XML.")
  @Nullable Path junit;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write a page that opens each failure in the stepper.")
  @Nullable Path html;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write the whole report as JSON, for \"gyre merge-reports\".")
  @Nullable Path report;

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec command;

  /**
   * Refuses now what would otherwise go wrong after a long search.
   *
   * @param inputs files that no report may replace
   */
  public void prepare(List<Path> inputs) throws IOException {
    if (json && github) {
      throw usageError("--json and --github both need standard output. Use --report FILE");
    }
    List<Path> taken = new ArrayList<>(inputs);
    for (Path file : Stream.of(junit, html, report).filter(Objects::nonNull).toList()) {
      Path absolute = file.toAbsolutePath().normalize();
      for (Path other : taken) {
        if (absolute.equals(other.toAbsolutePath().normalize())
            || (Files.exists(file) && Files.exists(other) && Files.isSameFile(file, other))) {
          throw usageError("a report would overwrite " + other);
        }
      }
      // "--test --html a.test.js" is an easy slip.
      if (file.toString().matches(".*\\.[cm]?[jt]sx?")) {
        throw usageError(file + " is a program's name, not a report's");
      }
      Path folder = absolute.resolveSibling("");
      boolean hasFolder = folder.toFile().mkdirs() || Files.isDirectory(folder);
      if (!hasFolder
          || Files.isDirectory(file)
          || !Files.isWritable(Files.exists(file) ? file : folder)) {
        throw new IOException("cannot write the report " + file);
      }
      taken.add(file);
    }
  }

  /** Whether the failures' traces are worth their runs. */
  public boolean needsTraces() {
    return html != null || report != null;
  }

  public void write(Report found) throws IOException {
    write(found, json ? ReportJson.write(found) : ReportText.write(found));
  }

  /** Prints {@code text} in the place of the report's own. */
  public void write(Report found, String text) throws IOException {
    PrintWriter out = requireNonNull(command).commandLine().getOut();
    out.print(github ? ReportGithub.write(text, found, folderInRepository()) : text);
    out.flush();
    if (report != null) {
      Files.writeString(report, ReportJson.write(found));
    }
    if (junit != null) {
      Files.writeString(junit, ReportJunit.write(found));
    }
    if (html != null) {
      Files.writeString(html, ReportHtml.write(found));
    }
  }

  private static String folderInRepository() {
    Path here = Path.of("").toAbsolutePath();
    Path root = Path.of(System.getenv().getOrDefault("GITHUB_WORKSPACE", here.toString()));
    return here.startsWith(root) && !here.equals(root) ? root.relativize(here) + "/" : "";
  }

  private ParameterException usageError(String message) {
    return new ParameterException(requireNonNull(command).commandLine(), message);
  }
}
