package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code gyre explore --test}, with {@code node:test}. */
class ExploreTestsTest {
  private static final String HEADER =
      "const { after, before, beforeEach, describe, it, test } = require('node:test');"
          + " const assert = require('assert'), fs = require('fs'), net = require('net');\n";

  private static final String RACE =
      """
      test('保存', async () => {
        %s fs.promises.mkdir(`${__dirname}/out`);
        await fs.promises.stat(__dirname);
        await fs.promises.writeFile(`${__dirname}/out/report`, '');
      });
      """;

  @TempDir Path project;

  @BeforeEach
  void writeManifest() throws IOException {
    Files.writeString(
        project.resolve("package.json"),
        "\uFEFF{\"scripts\": {\"test\": \"MODE='a b' node --expose-gc --test\"}}");
  }

  private Commanded explore(String code, String... options) throws IOException {
    Path file = Files.writeString(project.resolve("我的 a.test.js"), HEADER + code);
    List<String> words = new ArrayList<>(List.of("explore", "--test", file.toString(), "--json"));
    words.addAll(List.of(options));
    return Commanded.gyre(words.toArray(String[]::new));
  }

  private static List<String> each(Commanded result, String... fields) throws IOException {
    return result
        .json()
        .at("/report/tests")
        .valueStream()
        .map(test -> Traced.pick(test, fields))
        .toList();
  }

  @Test
  void eachTestRunsAloneWithItsHooksAndCostsOneRunIfItHasNoChoices() throws IOException {
    String code =
        """
        const ran = [];
        setTimeout(() => Date.now());
        before(() => ran.push(process.env.MODE, typeof gc));
        describe('套件', () => {
          beforeEach(() => ran.push('each'));
          it('same', () => assert.deepEqual(ran.splice(0), ['a b', 'function', 'each']));
          it('same', () => assert.deepEqual(ran.splice(0), ['a b', 'function', 'each']));
          it.skip('marked');
        });
        test('leaves', (t) => t.skip());
        """;

    Commanded result = explore(code);

    assertThat(each(result, "/line", "/title", "/verdict", "/runs"))
        .containsExactly(
            "7 套件 > same PASSES 1",
            "8 套件 > same (2) PASSES 1",
            "9 套件 > marked SKIPPED 0",
            "11 leaves SKIPPED 1");
    assertThat(result.exitCode()).isZero();
    assertThat(
            List.of(
                each(explore(code, "--shard", "1/2"), "/line"),
                each(explore(code, "--shard", "2/2"), "/line")))
        .containsExactlyInAnyOrder(List.of("7", "9"), List.of("8", "11"));
  }

  @Test
  void aRaceIsSavedAndTriedFirstUntilItIsFixed() throws IOException {
    Commanded found = explore(RACE.formatted(""), "--max-runs", "10");
    Commanded again = explore(RACE.formatted(""), "--max-runs", "1");
    Commanded fixed = explore(RACE.formatted("await"), "--max-runs", "1");

    assertThat(List.of(found, again, fixed)).map(Commanded::exitCode).containsExactly(1, 1, 0);
    assertThat(found.json().at("/report/tests/0/failures/0/error").toString()).contains("ENOENT");
    assertThat(each(again, "/verdict", "/saved/0"))
        .singleElement()
        .asString()
        .startsWith("RACES")
        .contains("still fails");
    assertThat(fixed.json().at("/report/tests/0/saved/0").asText()).contains("no longer");
    assertThat(project.resolve("out")).doesNotExist();
    try (Stream<Path> saved = Files.list(project.resolve(".gyre/schedules"))) {
      assertThat(saved).singleElement().asString().contains("保存");
    }
  }

  @Test
  void aHangInSomeOrderRacesButADelayPastTheTimeOutDoesNot() throws IOException {
    Commanded result =
        explore(
            """
            test('slow', { timeout: 50 }, () => fs.promises.stat('/'));
            test('hangs', { timeout: 50 }, (t, done) => {
              let isLate;
              setTimeout(() => (isLate = true), 5);
              fs.stat('/', () => isLate || done());
            });
            """,
            "--max-runs",
            "5");

    assertThat(each(result, "/verdict")).first().asString().startsWith("PASSES");
    assertThat(each(result, "/verdict")).last().isEqualTo("RACES");
  }

  @Test
  void onlyATestThatFailsEverywhereAlwaysFails() throws IOException {
    Commanded result =
        explore(
            """
            let left;
            test('leaves', () => void (left = 1));
            test('needs the other', () => assert.ok(left));
            test('needs the real clock', () => {
              fs.writeFileSync(`${__dirname}/written`, '');
              assert.notEqual(process.pid, 1000);
            });
            test('needs a server', (t, done) => void net.connect(5432, '127.0.0.1', done).on('error', done));
            test('is wrong', () => assert.equal(1, 2));
            """,
            "--max-runs",
            "1");

    assertThat(each(result, "/verdict", "/reason"))
        .satisfiesExactly(
            test -> assertThat(test).startsWith("PASSES"),
            test -> assertThat(test).startsWith("PASSES").contains("the tests before it ran first"),
            test -> assertThat(test).startsWith("NOT_EXPLORED it fails in the simulation"),
            test -> assertThat(test).startsWith("NOT_EXPLORED it connects to port 5432"),
            test -> assertThat(test).startsWith("ALWAYS_FAILS"));
    assertThat(result.exitCode()).isOne();
    assertThat(project.resolve("written")).doesNotExist();
  }

  @Test
  void aSubtestHasASearchOfItsOwnAndAddsNoChoicesToItsParents() throws IOException {
    String code =
        """
        test('outer', () => {});
        test('outer', async (t) => {
          t.plan(2);
          let left;
          await t.test('leaves', () => void (left = true));
          assert.ok(left);
          await t.test('races', (t, done) => {
            const timer = setTimeout(done, 5, new Error('late'));
            fs.stat('/', () => done(clearTimeout(timer)));
          });
        });
        """;

    assertThat(each(explore(code, "--max-runs", "3"), "/title", "/verdict"))
        .containsExactly(
            "outer PASSES",
            "outer (2) PASSES",
            "outer (2) > leaves PASSES",
            "outer (2) > races RACES");
  }

  @Test
  void aWriteIsSplitOnlyOnRequest() throws IOException {
    String code =
        """
        test('one read', (t, done) => {
          const server = net.createServer((socket) => socket.write('ab')).listen(0, '127.0.0.1', () =>
            net.connect(server.address().port, '127.0.0.1').once('data', (data) => done(data.length < 2)));
        });
        """;

    assertThat(explore(code, "--max-runs", "12").exitCode()).isZero();
    assertThat(explore(code, "--max-runs", "12", "--split-writes").exitCode()).isOne();
  }

  @Test
  void whatCannotBeExploredExitsWith2AndSaysWhy() throws IOException {
    Commanded unloadable = explore("require('./missing');");
    Commanded unknown = explore("", "--runner", "tape");
    Commanded absent = explore("", "--runner", "mocha");

    assertThat(List.of(unloadable, unknown, absent)).map(Commanded::exitCode).containsOnly(2);
    assertThat(each(unloadable, "/reason"))
        .singleElement()
        .asString()
        .contains("Cannot find module './missing'");
    assertThat(unknown.err()).contains("the runner must be one of node, mocha");
    assertThat(absent.err()).contains("mocha could not list the tests", "Cannot find module");
  }
}
