package dev.gyre.cli.explore;

import dev.gyre.cli.explore.runners.Project;
import dev.gyre.cli.program.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a command line with {@code --test} names.
 *
 * @param flags Node's flags for the tests
 * @param files relative to the project
 */
record TestArguments(Project project, List<String> flags, List<String> files) {
  private static final String FOR_EVERY_RUNNER = "--test-(name|skip)-pattern";
  private static final String FOR_NODE = "--test-(only|timeout)";

  /** The project is the one that holds the first file, or else the working directory. */
  static TestArguments of(RunOptions run, @Nullable String runner) throws IOException {
    Path here = Path.of("").toRealPath();
    List<Path> named = new ArrayList<>();
    for (String file : run.arguments) {
      Path path = here.resolve(file).normalize();
      if (Files.exists(path)) {
        named.add(path.toRealPath());
      } else if (file.matches(".*[*?\\[{(].*")) {
        named.add(path);
      } else {
        throw new IOException("there is no file " + file);
      }
    }
    Path folder = Project.folderOf(named.isEmpty() ? here : named.getFirst(), here);
    Project project = Project.read(folder, runner);
    List<String> flags = run.nodeFlags().stream().filter(flag -> !flag.equals("--test")).toList();
    for (String flag : flags) {
      String name = flag.split("=", 2)[0];
      boolean applies =
          name.matches(FOR_EVERY_RUNNER)
              || (name.matches(FOR_NODE) && project.runner().name().equals("node"));
      if (name.startsWith("--test-") && !applies) {
        throw run.usageError(
            name + " cannot be used to explore tests with " + project.runner().name());
      }
    }
    // The dot keeps a name from looking like an option, and stands for the project itself.
    List<String> files =
        named.stream().map(path -> "./" + project.folder().relativize(path)).toList();
    return new TestArguments(project, flags, files);
  }
}
