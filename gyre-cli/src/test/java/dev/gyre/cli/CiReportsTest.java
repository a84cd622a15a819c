package dev.gyre.cli;

import static dev.gyre.cli.Commanded.gyre;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.sim.internal.schedule.ScheduleText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CiReportsTest {
  private static final String TESTS =
      """
      const test = require('node:test');
      test('<b>100%, "快"</b>\\n::error::\\0', async () => {
        const disk = require('fs').promises.stat(__filename).then(() => 'disk');
        const timer = require('timers/promises').setTimeout(50, '</pre>]]>\\n::warning::\\x1b[2J');
        require('assert').equal(await Promise.race([disk, timer]), 'disk');
      });
      test('has no choices', () => {});
      test.skip('is off');
      """;

  @TempDir static Path project;

  private static int failing;
  private static int passing;

  @TempDir Path folder;

  @BeforeAll
  static void searchInTwoShards() throws IOException {
    Files.writeString(project.resolve("package.json"), "{}");
    Path file = Files.writeString(project.resolve("a.test.js"), TESTS);
    List<Integer> exitCodes = new ArrayList<>();
    for (int shard : List.of(1, 2)) {
      exitCodes.add(
          gyre(
                  "explore",
                  "--test",
                  "--max-runs=8",
                  "--shard=" + shard + "/2",
                  "--report=" + shard(shard),
                  file.toString())
              .exitCode());
    }
    assertThat(exitCodes).containsExactlyInAnyOrder(1, 0);
    failing = 1 + exitCodes.indexOf(1);
    passing = 1 + exitCodes.indexOf(0);
  }

  private static String shard(int number) {
    return project + "/reports/" + number + ".json";
  }

  private String junit(String expression) throws Exception {
    var document =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("j.xml").toFile());
    return XPathFactory.newInstance().newXPath().evaluate(expression, document);
  }

  @Test
  void mergedShardsGiveEveryTestsVerdictAndTheFailuresEvents() throws IOException {
    Commanded merged = gyre("merge-reports", "--json", shard(passing), shard(failing));
    JsonNode tests = merged.json().at("/report/tests");

    assertThat(merged.exitCode()).isOne();
    assertThat(Traced.pick(tests, "/0/verdict", "/1/verdict", "/2/verdict"))
        .matches("RACES PASSES\\w* SKIPPED");
    assertThat(
            Traced.pick(
                tests.at("/0/failures/0/events"),
                "/0/operation",
                "/0/stack/0/line",
                "/1/operation",
                "/1/stack/0/line"))
        .isEqualTo("stat 3 timer 4");
    assertThat(
            ScheduleText.read(
                Files.readString(Path.of(tests.at("/0/failures/0/savedAt").asText()))))
        .isEqualTo(ScheduleText.read(tests.at("/0/failures/0/schedule").asText()));
  }

  @Test
  void usersTextStaysTextInEveryFormat() throws Exception {
    String out =
        gyre(
                "merge-reports",
                "--github",
                "--junit=" + folder + "/j.xml",
                "--html=" + folder + "/r.html",
                shard(failing),
                shard(passing))
            .out();

    assertThat(junit("concat(/*/@tests, /*/@failures, /*/@errors, /*/@skipped)")).isEqualTo("3101");
    assertThat(junit("//testcase[failure]/@name")).isEqualTo("<b>100%, \"快\"</b> ::error::\uFFFD");
    assertThat(junit("//failure"))
        .contains(
            "finished after the 50 ms timer", "</pre>]]>", "gyre run --inspect-brk --replay ");
    assertThat(out).doesNotContain("\u001B");
    assertThat(out.lines().map(String::strip).filter(line -> line.startsWith("::")).skip(2))
        .satisfiesExactly(
            error ->
                assertThat(error)
                    .contains("a.test.js,line=3,title=<b>100%25%2C \"快\"</b>%0A%3A%3Aerror%3A%3A")
                    .startsWith("::error file="),
            notice -> assertThat(notice).startsWith("::notice file=").contains(",line=4,"));
    assertThat(folder.resolve("r.html"))
        .content()
        .contains("&lt;b>100%", "<iframe")
        .doesNotContain("<b>100", "</pre>]]>", "<script");
  }

  @Test
  void aMissingOrDamagedShardIsNamedAndTheRestIsKept() throws Exception {
    String second = Files.readString(Path.of(shard(passing)));
    Map<String, String> damage =
        Map.of(
            second.substring(0, second.length() / 2),
            "2.json is damaged: Unexpected end-of-input",
            second.replace("\"verdict\":\"PASSES", "\"verdict\":\"GOOD"),
            "2.json is damaged",
            second.replaceFirst(",\"tests\":\\[.*]", ""),
            "2.json is damaged: a field is missing",
            second.replace("\"version\":1", "\"version\":2"),
            "2.json is of version 2",
            second.replace("seed 0", "seed 1"),
            "2.json is of another search",
            second.replace("\"shard\":" + passing, "\"shard\":" + failing),
            "are both shard " + failing,
            "{}",
            "2.json is not a report",
            "",
            "2.json is");
    for (Map.Entry<String, String> entry : damage.entrySet()) {
      Path damaged = Files.writeString(folder.resolve("2.json"), entry.getKey());
      Commanded merged =
          gyre("merge-reports", "--junit=" + folder + "/j.xml", shard(failing), damaged.toString());

      assertThat(merged.err())
          .contains(entry.getValue(), "gyre: shard " + passing + " of 2 is missing");
      assertThat(merged.exitCode()).isEqualTo(2);
      assertThat(junit("concat(count(//failure), count(//error))")).isEqualTo("12");
    }
    assertThat(gyre("merge-reports", folder + "/none.json").err())
        .contains("none.json (No such file");
  }

  @Test
  void aByteOrderMarkAndCrLfChangeNothing() throws IOException {
    Path copy =
        Files.writeString(
            folder.resolve("第 2.json"),
            "\uFEFF" + Files.readString(Path.of(shard(passing))).replace("\n", "\r\n"));

    assertThat(gyre("merge-reports", shard(failing), copy.toString()))
        .isEqualTo(gyre("merge-reports", shard(failing), shard(passing)));
  }

  @Test
  void theShardsOfOneProgramAreOneTest() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("app.js"), "setTimeout(() => {}); setImmediate(() => {});");
    for (int shard : List.of(1, 2)) {
      gyre(
          "explore",
          "--shard=" + shard + "/2",
          "--schedules=" + folder,
          "--report=" + folder + "/" + shard,
          file.toString());
    }

    Commanded merged = gyre("merge-reports", folder + "/1", folder + "/2");

    assertThat(merged.out()).contains("passes in every order", "\n1 test in ");
    assertThat(merged.exitCode()).isZero();
  }

  @Test
  void aReportThatWouldReplaceAnInputOrCannotBeWrittenIsRefusedAtOnce() {
    String file = project + "/a.test.js";
    Map.of(
            gyre("merge-reports", "--html", shard(failing), shard(failing)), "would overwrite",
            gyre("explore", "--test", "--html", file), "is a program's name",
            gyre("explore", "--junit", file + "/j.xml", file), "cannot write the report",
            gyre("explore", "--json", "--github", file), "both need standard output")
        .forEach(
            (refused, message) -> {
              assertThat(refused.err()).contains(message);
              assertThat(refused.exitCode()).isEqualTo(2);
            });
  }
}
