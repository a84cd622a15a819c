package dev.gyre.cli.explore.runners;

import dev.gyre.cli.explore.results.TestId;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.schedule.Chooser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * The program that runs exactly one test. A schedule holds all of it but the project.
 *
 * @param flags Node's flags besides those of the test script
 * @param files those that the user named, relative to the project
 * @param detail what the adapter noted of the test when it listed it
 */
public record TestProgram(
    String runner,
    TestId id,
    Company company,
    List<String> flags,
    List<String> files,
    String detail) {
  /** Reads what {@link #text} wrote. */
  public static TestProgram parse(String text) throws IOException {
    try {
      Message saved = Message.parse(text);
      return new TestProgram(
          saved.text("runner"),
          saved.test(),
          Company.valueOf(saved.text("company")),
          saved.texts("flags"),
          saved.texts("files"),
          saved.text("detail"));
    } catch (UncheckedIOException | IllegalArgumentException damage) {
      throw new IOException("the schedule's \"test\" line is damaged", damage);
    }
  }

  /** One line of JSON. */
  public String text() {
    return new Message(fields()).json();
  }

  /** Another test of the same search, alone. */
  public TestProgram of(TestId other, String itsDetail) {
    return new TestProgram(runner, other, Company.NONE, flags, files, itsDetail);
  }

  public TestProgram in(Company other) {
    return new TestProgram(runner, id, other, flags, files, detail);
  }

  /** The project that has this test's file, above the schedule or the working directory. */
  public Project projectNear(Path schedule) throws IOException {
    Path folder =
        Stream.of(schedule, Path.of(""))
            .flatMap(Project::upFrom)
            .filter(at -> Files.isRegularFile(at.resolve(id.file())))
            .findFirst()
            .orElseThrow(
                () -> new IOException("there is no " + id.file() + ": run this in its project"));
    return Project.read(folder, runner);
  }

  /** Sets the program up. Its chooser offers nothing until the test begins. */
  public TestRun start(Project project, NodeOptions options, Chooser chooser, LongSupplier grace) {
    Map<String, Object> request =
        Map.of("arguments", project.invocation().arguments(), "files", files, "test", fields());
    TestRun run = new TestRun(new Message(request).json(), id.path().isEmpty(), chooser, grace);
    project.start(options.attachment(run), flags, id.file());
    return run;
  }

  private Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("runner", runner);
    fields.put("file", id.file());
    fields.put("path", id.path());
    fields.put("occurrence", id.occurrence());
    fields.put("company", company.name());
    fields.put("flags", flags);
    fields.put("files", files);
    fields.put("detail", detail);
    return fields;
  }
}
