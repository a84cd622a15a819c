package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Profile;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.schedule.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What needs a process of its own: exit codes, the real streams, and being interrupted. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Execution(ExecutionMode.CONCURRENT)
class TracingCommandsTest {
  private final List<Process> started = new ArrayList<>();

  @TempDir Path folder;

  @AfterEach
  void endProcesses() {
    started.forEach(Process::destroyForcibly);
  }

  /** Standard error is merged into standard output. */
  private Process gyre(String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-Dtruffle.UseFallbackRuntime=true",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(List.of(arguments));
    started.add(
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start());
    return started.getLast();
  }

  private static String output(Process process) throws IOException {
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }

  private static List<String> readThrough(BufferedReader in, String wanted) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      lines.add(line);
      if (line.contains(wanted)) {
        return lines;
      }
    }
    throw new AssertionError("No line has \"" + wanted + "\": " + lines);
  }

  @Test
  void runAndTraceRepeatASavedScheduleOrSayThatItNoLongerFits() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("race.js"),
            """
            require('fs').stat('.', () => console.log('the file'));
            setTimeout(() => console.log('the timer'), 100);
            """);
    Schedule late =
        Explored.search(file, Settings.of(Profile.NODE24), 20).outcomes().get(1).schedule();
    Files.writeString(folder.resolve("late"), ScheduleText.write(late, List.of()));
    Files.writeString(folder.resolve("other.js"), "");

    assertThat(output(gyre("run", "--replay", "late", "--no-warnings", "race.js")))
        .isEqualTo("the timer\nthe file\n");
    assertThat(output(gyre("trace", "--replay", "late", "race.js")))
        .containsSubsequence("the timer", "the file");
    Process misfit = gyre("run", "--replay", "late", "other.js");
    assertThat(output(misfit)).startsWith("gyre: the schedule no longer fits the program");
    assertThat(misfit.waitFor()).isEqualTo(2);
  }

  @Test
  void traceKeepsTheProgramsOutputAndExitCodeAndViewReadsItBack() throws Exception {
    Files.writeString(folder.resolve("a.js"), "console.log(process.argv[2]); process.exitCode = 4");

    Process trace = gyre("trace", "-o", "a.jsonl", "a.js", "--format");
    assertThat(output(trace)).isEqualTo("--format\n");
    assertThat(trace.waitFor()).isEqualTo(4);

    List<String> lines = Files.readAllLines(folder.resolve("a.jsonl"));
    Files.write(folder.resolve("cut.jsonl"), lines.subList(0, lines.size() - 1));
    Process view = gyre("view", "cut.jsonl");
    assertThat(output(view))
        .contains("│ --format")
        .contains("gyre: cut.jsonl, line " + (lines.size() - 1) + ": the file is truncated");
    assertThat(view.waitFor()).isEqualTo(1);
  }

  @Test
  void whyNeedsTheTextFormatAndAnswersForAStoredTrace() throws Exception {
    String stored = "../gyre-trace/src/test/fixtures/version-1.jsonl";
    Path text = folder.resolve("why.txt");

    Commanded.gyre("view", "--why", "tick", "script", "-o", text.toString(), stored);
    assertThat(text).content().contains("Why “script” came before “tick”");
    assertThat(Commanded.gyre("view", "--why", "a", "b", "--format=html", stored).err())
        .contains("needs the text format");
  }

  @Test
  void traceRefusesToOverwriteTheProgram() throws Exception {
    Path program = Files.writeString(folder.resolve("a.js"), "// precious");

    assertThat(output(gyre("trace", "-o", "./a.js", "a.js")))
        .isEqualTo("gyre: -o would overwrite a.js\n");
    assertThat(program).hasContent("// precious");
  }

  @Test
  void aTraceIsStreamedAndAnInterruptedOneIsComplete() throws Exception {
    Files.writeString(folder.resolve("a.js"), "console.log('ready'); for (;;);");
    Process trace = gyre("trace", "--format", "jsonl", "a.js");
    BufferedReader in = trace.inputReader(UTF_8);

    readThrough(in, "\"text\":\"ready\"");
    trace.toHandle().destroy();

    assertThat(in.lines().toList().getLast())
        .contains("\"event\":\"finish\"", "The program was interrupted.");
  }

  @Test
  void diagnosticsNameTheBlockingLineAndWhatKeepsTheLoopAlive() throws Exception {
    Files.writeString(
        folder.resolve("a.js"),
        """
        const fs = require('fs');
        function forgotten() {
          setInterval(() => {}, 60_000);
        }
        setImmediate(function hog() {
          while (!fs.existsSync('release'));
          forgotten();
          setImmediate(() => console.log('idle'));
        });
        """);
    Process run =
        gyre("run", "--warn-blocked", "200", "--metrics", "--jfr", "a.jfr", "--why-alive", "a.js");
    BufferedReader in = run.inputReader(UTF_8);

    readThrough(in, "gyre: an immediate has blocked the loop for");
    assertThat(readThrough(in, "at hog (").getLast()).endsWith("a.js:6)");
    Files.createFile(folder.resolve("release"));
    readThrough(in, "idle");
    run.toHandle().destroy();

    assertThat(String.join("\n", in.lines().toList()))
        .containsPattern("kept alive by\n  interval of 60000 ms\n    at forgotten \\(.*a.js:3\\)")
        .containsPattern("gyre: \\d+ turns, \\d+ callbacks, utilisation");
    run.waitFor();
    assertThat(RecordingFile.readAllEvents(folder.resolve("a.jfr")))
        .anyMatch(event -> event.getEventType().getName().equals("dev.gyre.LoopDelay"));
  }

  @Test
  void whyAliveReportsAfterTheGivenTime() throws Exception {
    Files.writeString(folder.resolve("a.js"), "for (const _ of 'ab') setTimeout(() => {}, 1e6);");

    BufferedReader in = gyre("--why-alive=1", "a.js").inputReader(UTF_8);

    readThrough(in, "gyre: the loop is kept alive by");
    assertThat(in.readLine()).isEqualTo("  timeout of 1000000 ms (2 of them)");
  }
}
