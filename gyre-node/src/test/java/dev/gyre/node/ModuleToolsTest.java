package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.node.Programs.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What tools for TypeScript need of the loaders. */
class ModuleToolsTest {
  @TempDir Path folder;

  @BeforeAll
  static void needsV8() {
    assumeTrue(Files.exists(Path.of(System.getProperty("gyre.v8.home", ""), "libgyre-v8.so")));
  }

  @Test
  void evaluatedCodeMayHaveTypes() {
    assertThat(Programs.run("const n: number = 2; console.log(n)").stdout()).isEqualTo("2\n");
  }

  @Test
  void flagsChooseWhatBecomesOfTypes() throws IOException {
    Path main = write("main.ts", "enum E { A = 7 }\nconsole.log(E.A);");

    assertThat(run(main).stderr()).contains(main + ":1", "enum is not supported");
    assertThat(run(main, "--experimental-transform-types").stdout()).isEqualTo("7\n");
    assertThat(run(main, "--no-strip-types").stderr()).contains("Unexpected reserved word");
  }

  @Test
  void anotherEngineNamesTheOneToUse() throws IOException {
    Path main = write("main.ts", "let a: 1;");

    assertThat(Programs.run(main, options -> options.engine("graal")).stderr())
        .contains(main.toString(), "--engine v8");
  }

  @Test
  void hooksThatAreImportedFirstLoadTheMainFile() throws IOException {
    write(
        "hooks.mjs",
        """
        export const load = (url, context, next) => url.endsWith('.txt')
          ? { format: 'commonjs', source: 'console.log(require.main === module)', shortCircuit: true }
          : next(url);
        """);
    write("setup.cjs", "require('module').register('./hooks.mjs', 'file://' + __filename)");

    assertThat(run(write("main.txt", "words"), "--import", "./setup.cjs"))
        .isEqualTo(new Outcome("true\n", "", 0));
  }

  @Test
  void aHookThatNeverSettlesEndsTheProgram() {
    Outcome outcome =
        Programs.run(
            "require('module').register('data:text/javascript,await new Promise(()=>{})')");

    assertThat(outcome.exit()).isEqualTo(13);
    assertThat(outcome.stderr()).contains("never settles");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.toRealPath().resolve(name), text);
  }

  private static Outcome run(Path main, String... flags) {
    return Programs.run(main, options -> options.flags(List.of(flags)));
  }
}
