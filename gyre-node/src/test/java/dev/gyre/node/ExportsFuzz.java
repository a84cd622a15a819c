package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.runtime.SharedEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever a package exports, a request ends inside that package or in one of Node's errors. An
 * input is the subpath to ask for, a line break, and the value of {@code exports}.
 */
public class ExportsFuzz {
  private static final SharedEngine ENGINE = new SharedEngine();
  private static final String RESOLVE =
      """
      for (const resolve of [createRequire(import.meta.url).resolve, import.meta.resolve]) {
        try {
          const found = resolve(`pkg/${process.argv[2]}`.replace(/\\/$/, ''));
          console.log(found.includes('/node_modules/pkg') ? 'inside' : found);
        } catch (error) {
          console.log(error.code ?? (error instanceof URIError ? 'ERR_URI' : error.stack));
        }
      }
      """;

  public static void fuzzerTestOneInput(byte[] data) throws IOException {
    String[] parts = new String(data, UTF_8).split("\n", 2);
    if (parts.length == 2 && !parts[0].contains("..") && !parts[0].contains("%")) {
      assertThat(resolve(parts[0], parts[1]).lines())
          .hasSize(2)
          .allMatch(line -> line.matches("inside|MODULE_NOT_FOUND|ERR_(?!INTERNAL)[A-Z_]+"));
    }
  }

  private static String resolve(String subpath, String exports) throws IOException {
    Path folder = Path.of("target/exports-fuzz").toAbsolutePath();
    Path pkg = Files.createDirectories(folder.resolve("node_modules/pkg"));
    Files.writeString(pkg.resolve("package.json"), "{\"exports\":" + exports + "}");
    Files.writeString(pkg.resolve("a.js"), "");
    Path main = folder.resolve("main.mjs");
    Files.writeString(main, "import { createRequire } from 'module';" + RESOLVE);
    List<String> arguments = List.of(main.toString(), subpath);
    return Programs.run(main, options -> options.sharedEngine(ENGINE).arguments(arguments))
        .stdout();
  }

  static Stream<Path> seeds() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/fuzz/ExportsFuzz"))) {
      return files.toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aSeedEndsInsideThePackageOrInAnError(Path seed) throws IOException {
    fuzzerTestOneInput(Files.readAllBytes(seed));
  }
}
