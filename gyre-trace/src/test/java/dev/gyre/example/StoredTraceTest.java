package dev.gyre.example;

import static dev.gyre.trace.TraceFormat.HTML;
import static dev.gyre.trace.TraceFormat.JSONL;
import static dev.gyre.trace.TraceFormat.PERFETTO;
import static dev.gyre.trace.TraceFormat.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFileException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoredTraceTest {
  /** Never record this again: it stands for the traces that users have kept. */
  private static final Path VERSION_1 = Path.of("src/test/fixtures/version-1.jsonl");

  private final String stored = Files.readString(VERSION_1);

  StoredTraceTest() throws IOException {}

  private static String text(String stored) throws IOException {
    return Traces.convert(stored, Trace.as(TEXT));
  }

  private String withLine(int number, String inserted) {
    List<String> lines = new ArrayList<>(stored.lines().toList());
    lines.add(number - 1, inserted);
    return String.join("\n", lines);
  }

  @Test
  void version1OpensInEveryFormat() throws IOException {
    assertThat(text(stored))
        .containsSubsequence("│ script", "│ tick", "ticks drain before microtasks", "│ 你好")
        .contains("pool: queued", "threw Error: boom", "exit code 1");
    assertThat(Traces.JSON.readTree(Traces.convert(stored, Trace.as(PERFETTO))).findValues("cat"))
        .map(category -> category.asText())
        .contains("script", "tick", "microtask", "timer", "io", "pool", "cause");
    assertThat(Traces.convert(stored, Trace.as(HTML))).contains("你好").endsWith("</html>\n");
  }

  @Test
  void readingAndWritingLosesNothing() throws IOException {
    assertThat(Traces.convert(stored, Trace.as(JSONL))).isEqualTo(stored);
  }

  @Test
  void internalCallbacksAreFoldedUnlessAskedFor() throws IOException {
    assertThat(text(stored))
        .doesNotContain(", internal")
        .containsPattern("internal callbacks? folded");
    assertThat(Traces.convert(stored, Trace.as(TEXT).internals(true))).contains(", internal");
  }

  @Test
  void aByteOrderMarkAndCarriageReturnsChangeNothing() throws IOException {
    assertThat(text("\uFEFF" + stored.replace("\n", "\r\n"))).isEqualTo(text(stored));
  }

  @Test
  void eventsAndFieldsOfLaterReleasesArePassedOver() throws IOException {
    String later =
        withLine(3, "{\"event\":\"gc\",\"sizes\":[1.5,null]}")
            .replace("\"event\":\"start\",", "\"event\":\"start\",\"new\":{},");

    assertThat(text(later)).isEqualTo(text(stored));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "console.log(1)", "[1]", "{\"traceEvents\":[]}", "\0\0\1\0\2"})
  void aForeignFileIsRefusedAtItsFirstLine(String foreign) {
    assertThatThrownBy(() -> text(foreign))
        .isInstanceOf(TraceFileException.class)
        .hasMessageStartingWith("line 1: this is not a Gyre trace");
  }

  @Test
  void aLaterVersionIsNamed() {
    assertThatThrownBy(() -> text(stored.replace("\"version\":1", "\"version\":2")))
        .hasMessage("line 1: the trace is of version 2; this Gyre reads version 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hello there                                | this line is truncated or is not JSON
          {"event":"turn","time":1                   | this line is truncated or is not JSON
          42                                         | this is not a JSON object
          {"event":"turn","time":1}                  | "turn" is missing
          {"event":"turn","time":"soon","turn":1}    | "time" must be a whole number
          {"event":"phase","time":1,"phase":"lunch"} | "phase" has a value that is not known
          """)
  void aDamagedLineIsNamed(String line, String problem) {
    assertThatThrownBy(() -> text(withLine(5, line))).hasMessage("line 5: " + problem);
  }

  @Test
  void whereverAFileIsCutItsLastLineIsNamed() {
    byte[] whole = stored.getBytes(UTF_8);
    Random random = new Random(7);
    for (int round = 0; round < 200; round++) {
      int length = random.nextInt(stored.indexOf('\n'), whole.length - 1);
      assertThatExceptionOfType(TraceFileException.class)
          .isThrownBy(
              () ->
                  Trace.as(TEXT)
                      .convert(
                          new ByteArrayInputStream(whole, 0, length),
                          OutputStream.nullOutputStream()))
          .withMessageStartingWith(
              "line " + new String(whole, 0, length, UTF_8).lines().count() + ":")
          .withMessageContaining("truncated");
    }
  }

  @Test
  void whatCameBeforeTheCutIsStillWritten() {
    byte[] cut = stored.substring(0, stored.indexOf("\"text\":\"你好\"")).getBytes(UTF_8);
    ByteArrayOutputStream written = new ByteArrayOutputStream();

    assertThatThrownBy(() -> Trace.as(TEXT).convert(new ByteArrayInputStream(cut), written))
        .isInstanceOf(TraceFileException.class);
    assertThat(written.toString(UTF_8)).contains("│ tick", "The stored trace breaks off at line");
  }
}
