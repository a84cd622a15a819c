package dev.gyre.cli.explore.runners;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.gyre.cli.program.Invocation;
import dev.gyre.node.permission.PermissionFlags;
import dev.gyre.node.runtime.EnvFiles;
import dev.gyre.node.runtime.NodeFlag;
import dev.gyre.node.runtime.NodeOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a project starts its test runner.
 *
 * @param variables those that its test script sets
 */
public record Project(
    Path folder, TestRunner runner, Invocation invocation, Map<String, String> variables) {
  private static final String MANIFEST = "package.json";

  /** A path itself, and then each folder above it. */
  static Stream<Path> upFrom(Path path) {
    return Stream.iterate(path.toAbsolutePath().normalize(), at -> at != null, Path::getParent);
  }

  /** The nearest folder at or above a path that has a package.json, or else {@code otherwise}. */
  public static Path folderOf(Path path, Path otherwise) {
    return upFrom(path)
        .filter(at -> Files.isRegularFile(at.resolve(MANIFEST)))
        .findFirst()
        .orElse(otherwise);
  }

  /** With no runner named, takes that of the test script, or else of the dependencies. */
  public static Project read(Path folder, @Nullable String runnerName) throws IOException {
    Map<String, Object> manifest = manifestIn(folder);
    List<TestRunner> runners =
        runnerName == null ? Runners.ALL : List.of(Runners.named(runnerName));
    Path real = folder.toRealPath();
    for (TestScript.Command command : TestScript.commandsOf(section(manifest, "scripts"))) {
      for (TestRunner runner : runners) {
        Invocation invocation = runner.invocationIn(command.words());
        if (invocation != null) {
          return new Project(real, runner, invocation, command.variables());
        }
      }
    }
    TestRunner runner =
        runners.stream()
            .filter(it -> runnerName != null || (!it.equals(Runners.NODE) && needs(manifest, it)))
            .findFirst()
            .orElse(Runners.NODE);
    return new Project(real, runner, new Invocation(List.of(), List.of()), Map.of());
  }

  private static boolean needs(Map<String, Object> manifest, TestRunner runner) {
    return Stream.of("devDependencies", "dependencies")
        .anyMatch(name -> section(manifest, name).containsKey(runner.name()));
  }

  private static Map<?, ?> section(Map<String, Object> manifest, String name) {
    return manifest.get(name) instanceof Map<?, ?> section ? section : Map.of();
  }

  private static Map<String, Object> manifestIn(Path folder) throws IOException {
    Path file = folder.resolve(MANIFEST);
    try {
      Map<String, Object> fields = Files.exists(file) ? JSON.std.mapFrom(file.toFile()) : null;
      return fields == null ? Map.of() : fields;
    } catch (JsonProcessingException damage) {
      throw new IOException(file + " cannot be read: " + damage.getOriginalMessage(), damage);
    }
  }

  /**
   * Makes a program into this project's runner, under its adapter.
   *
   * @param moreFlags Node's flags besides those of the test script and of the program
   * @param file what stands for the program's main file, relative to the project
   */
  public void start(NodeOptions options, List<String> moreFlags, String file) {
    List<String> flags =
        Stream.of(invocation.flags(), moreFlags, options.flags()).flatMap(List::stream).toList();
    Map<String, String> environment = new LinkedHashMap<>(options.environment());
    environment.putAll(variables);
    options
        .workingDirectory(folder.toString())
        .flags(flags)
        .arguments(List.of(folder.resolve(file).toString()))
        .environment(environment);
    try {
      requireKnown(flags);
      options.environment(EnvFiles.environmentOf(options, warning -> {}));
      runner.prepare(options.policy(PermissionFlags.policyOf(options)));
    } catch (IllegalArgumentException badFlags) {
      throw new UncheckedIOException(new IOException(badFlags.getMessage(), badFlags));
    }
  }

  private static void requireKnown(List<String> flags) {
    for (int at = 0; at < flags.size(); at += NodeFlag.width(flags, at)) {
      if (NodeFlag.width(flags, at) == 0) {
        throw new IllegalArgumentException(
            "the project runs its tests with " + flags.get(at) + ", which Gyre does not have");
      }
    }
  }
}
