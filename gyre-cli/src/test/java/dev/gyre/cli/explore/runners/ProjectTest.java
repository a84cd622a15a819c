package dev.gyre.cli.explore.runners;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '~',
      textBlock =
          """
          eslint . && nyc mocha -r "a b.js" 'test/**/*.js' 2>&1 | tee log → mocha [] [-r, a b.js, test/**/*.js] {}
          cross-env A=1 node --expose-gc node_modules/.bin/_mocha -- x    → mocha [--expose-gc] [x] {A=1}
          export B="2 3"; npm run unit:fast -- more                       → mocha [] [--exit, more] {B=2 3}
          run-s lint unit:*                                               → mocha [] [--exit] {}
          c8 node -r ./a.js --test --test-reporter tap --test-only t.js   → node [-r, ./a.js, --test-only] [t.js] {}
          tsx --test --experimental-test-coverage                         → node [--import=tsx] [] {}
          npm test                                                        → mocha [] [] {}
          """)
  void theTestScriptSaysHowTheRunnerStarts(String script, String expected) throws IOException {
    Map<String, Object> manifest =
        Map.of(
            "scripts", Map.of("test", script, "unit:fast", "mocha --exit"),
            "devDependencies", Map.of("mocha", "11"));
    Files.writeString(folder.resolve("package.json"), JSON.std.asString(manifest));

    Project project = Project.read(folder, null);

    assertThat(
            "%s %s %s %s"
                .formatted(
                    project.runner().name(),
                    project.invocation().flags(),
                    project.invocation().arguments(),
                    project.variables()))
        .isEqualTo(expected);
  }

  @Test
  void aDamagedManifestIsNamed() throws IOException {
    Files.writeString(folder.resolve("package.json"), "{\"scripts\": ");

    assertThatThrownBy(() -> Project.read(folder, null))
        .hasMessageContaining("package.json cannot be read");
  }
}
