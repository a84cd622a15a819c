package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.runtime.Stdio;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplTest {
  @Test
  void evaluatesEachFinishedInputAndSurvivesErrors() {
    assertThat(
            answersTo(
                """
                6 * 7
                _ + 1
                { a: path.basename('/x/汉.txt') }
                function twice(n) {
                  return `${n}
                ${n}`;
                }
                twice('a')
                missing
                _error.name
                [1,
                .break
                .nonsense
                """))
        .containsExactly(
            "> 42",
            "> 43",
            "> { a: '汉.txt' }",
            "> | | | undefined",
            "> 'a\\na'",
            "> Uncaught ReferenceError: missing is not defined",
            "> 'ReferenceError'",
            "> | > Invalid REPL keyword",
            "> ");
  }

  @Test
  void topLevelAwaitKeepsItsVariablesAndGivesItsLastValue() {
    assertThat(
            answersTo(
                """
                let { n } = await Promise.resolve({ n: 1 }); const next = () => ++n; n + 10
                n = 5; next()
                await Promise.reject(new RangeError('refused'))
                await Promise.all([
                  1,
                ])
                Promise.resolve(2)
                """))
        .containsExactly(
            "> 11",
            "> 6",
            "> Uncaught RangeError: refused",
            "> | | [ 1 ]",
            "> Promise { 2 }",
            "> ");
  }

  /** What follows the two lines of greeting. */
  private static List<String> answersTo(String typed) {
    var printed = new StringBuilder();
    var input = new ByteArrayInputStream(typed.getBytes(UTF_8));
    Stdio keyboard =
        new Stdio() {
          @Override
          public void write(int fd, ByteBuffer bytes) {
            printed.append(UTF_8.decode(bytes));
          }

          @Override
          public InputStream input() {
            return input;
          }
        };
    Programs.run("", options -> options.flags(List.of("--interactive")).stdio(keyboard));
    return printed.toString().lines().skip(2).toList();
  }
}
