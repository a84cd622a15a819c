package dev.gyre.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Any bytes are either refused by the file's name, or are a report that every format can show. */
public class ReportFuzz {
  private static final Pattern VALUE = Pattern.compile("(?<=\":)(\\d+|true|false|\"[^\"]*\"|\\[])");

  public static void fuzzerTestOneInput(byte[] data) throws IOException {
    Report report;
    try {
      report = ReportJson.parse(data, "a.json");
    } catch (IOException refused) {
      assertThat(refused).hasMessageStartingWith("a.json is ");
      return;
    }
    assertThat(ReportJunit.write(report)).endsWith("</testsuites>\n");
    assertThat(ReportGithub.write(ReportText.write(report), report, "")).doesNotContain("\u001B");
    assertThat(ReportHtml.write(report)).doesNotContain("<script");
  }

  @Test
  void everySeedAndEveryWrongValueInOneIsHandled() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/fuzz/ReportFuzz"))) {
      List<Path> seeds = files.toList();
      assertThat(seeds).isNotEmpty();
      for (Path seed : seeds) {
        fuzzerTestOneInput(Files.readAllBytes(seed));
        String text = new String(Files.readAllBytes(seed), UTF_8);
        for (MatchResult value : VALUE.matcher(text).results().toList()) {
          for (String wrong : List.of("null", "-1", "[null]", "{}", "\"<script\\u001b\"")) {
            fuzzerTestOneInput(
                (text.substring(0, value.start()) + wrong + text.substring(value.end()))
                    .getBytes(UTF_8));
          }
        }
      }
      fuzzerTestOneInput(new byte[] {0, 0, 0, '{', -1, -1, -1, -1});
    }
  }
}
