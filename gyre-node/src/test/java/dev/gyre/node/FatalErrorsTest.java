package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.Programs.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FatalErrorsTest {
  @TempDir Path folder;

  private String stderrOf(String name, String source) throws IOException {
    Outcome outcome = Programs.run(Files.writeString(folder.resolve(name), source));
    assertThat(outcome.exit()).isEqualTo(1);
    assertThat(outcome.stderr()).doesNotContain(".java", "graal", "dev.gyre");
    return outcome.stderr().replace(folder.toRealPath() + "/", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void anUncaughtErrorShowsItsLineAndStack(String newline) throws IOException {
    String source = "\uFEFFfunction fail() {\n  throw new TypeError('no');\n}\nsetTimeout(fail);";
    assertThat(stderrOf("a b.js", source.replace("\n", newline)))
        // V8 points at the throw, and GraalJS at the making of the error.
        .matches(
            "(?s)a b.js:2\n  throw new TypeError\\('no'\\);\n( {2}| {8})\\^\n\nTypeError: no\n.*")
        .containsPattern("fail (\\[as _onTimeout] )?\\(a b.js:2:9\\)")
        .doesNotContain("uncaught");
  }

  @Test
  void aThrownValueThatIsNoErrorShowsWhereItWasThrown() throws IOException {
    assertThat(stderrOf("a.js", "\nthrow 'text';"))
        .startsWith("a.js:2\nthrow 'text';\n^\n\ntext\n");
  }

  @Test
  void anErrorFromABuiltInPointsAtItsCaller() throws IOException {
    assertThat(stderrOf("a.js", "setImmediate(5);"))
        .startsWith("a.js:1\nsetImmediate(5);\n^\n\nTypeError [ERR_INVALID_ARG_TYPE]");
  }

  @Test
  void aSyntaxErrorPointsAtItsToken() throws IOException {
    assertThat(stderrOf("first.js", "f(1 +;"))
        .startsWith("first.js:1\nf(1 +;\n     ^\n\nSyntaxError");
    assertThat(stderrOf("later.js", "#!/bin/sh\n\nf(1 +;"))
        .startsWith("later.js:3\nf(1 +;\n     ^\n");
    assertThat(stderrOf("module.mjs", "\nexport {;"))
        .contains("module.mjs:2\nexport {;\n        ^\n");
    assertThat(stderrOf("short.js", "f(\n1,")).startsWith("short.js:2").contains("end of input");
  }

  @Test
  void aMissingFileIsNamed() {
    Outcome outcome = Programs.run(folder.resolve("absent.js"));
    assertThat(outcome.exit()).isEqualTo(1);
    assertThat(outcome.stderr())
        .contains("Cannot find module '" + folder.resolve("absent.js"), "MODULE_NOT_FOUND");
  }

  @Test
  void aBuiltInUsedAsAGlobalGetsAHint() throws IOException {
    assertThat(stderrOf("a.js", "fs.statSync('.');"))
        .contains("ReferenceError: fs is not defined", "const fs = require('node:fs');");
    assertThat(stderrOf("a.mjs", "fs.statSync('.');")).contains("import fs from 'node:fs';");
  }

  @Test
  void deepRecursionWorksAndEndlessRecursionIsARangeError() {
    String code =
        """
        const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));
        console.log(depth(10000));
        try { depth(-1); } catch (error) { console.log(String(error)); }
        """;
    assertThat(Programs.run(code).stdout())
        .isEqualTo("10000\nRangeError: Maximum call stack size exceeded\n");
  }

  @Test
  void maxTickDepthNamesTheCallSiteAndSparesAWideQueue() {
    String code =
        """
        for (let i = 0; i < 100; i++) process.nextTick(() => i === 99 && console.log('wide'));
        const again = () => Promise.resolve().then(() => process.nextTick(again));
        again();
        """;
    Outcome outcome = Programs.run(code, options -> options.maxTickDepth(10));
    assertThat(outcome.stdout()).isEqualTo("wide\n");
    assertThat(outcome.stderr()).contains("process.nextTick() at [eval]:2", "--max-tick-depth 10");
    assertThat(outcome.exit()).isEqualTo(1);
  }

  @Test
  void scriptsSeeNoneOfTheEnginesOwnGlobals() {
    String code =
        "console.log('Java Polyglot Graal Packages java load read print quit'.split(' ').filter((name) => name in globalThis))";
    assertThat(Programs.run(code).stdout()).isEqualTo("[]\n");
  }
}
