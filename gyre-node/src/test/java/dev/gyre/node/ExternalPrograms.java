package dev.gyre.node;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Other people's programs, which a machine may lack. */
final class ExternalPrograms {
  private ExternalPrograms() {}

  static void assumeOnPath(String program) {
    assumeTrue(
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, program))),
        program + " is not on PATH");
  }
}
