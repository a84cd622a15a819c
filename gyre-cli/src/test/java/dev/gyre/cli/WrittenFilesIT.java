package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** However a simulated run ends, what it wrote is kept and the folder is named. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Execution(ExecutionMode.CONCURRENT)
class WrittenFilesIT {
  private static final Path LAUNCHER =
      Path.of(System.getProperty("archive")).resolveSibling("gyre/bin/gyre");

  @TempDir Path folder;
  @TempDir Path temporary;

  private Process start(String command, String ending) throws Exception {
    Files.writeString(
        folder.resolve("main.js"), "require('fs').writeFileSync('结果 1', 'written');" + ending);
    List<String> words = new ArrayList<>(List.of(LAUNCHER.toString()));
    words.addAll(List.of(command, "--virtual-time", "main.js"));
    ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
    builder.environment().put("TMPDIR", temporary.toString());
    return builder.redirectError(folder.resolve("stderr").toFile()).start();
  }

  private void assertKept(Process process, int exitCode) throws Exception {
    assertThat(process.waitFor()).isEqualTo(exitCode);
    String said = Files.readString(folder.resolve("stderr")).strip();
    assertThat(said).contains("What the program wrote is in " + temporary);
    String kept = said.substring(said.lastIndexOf(' ') + 1);
    assertThat(Path.of(kept + folder.toRealPath(), "结果 1")).hasContent("written");
    assertThat(folder.resolve("结果 1")).doesNotExist();
  }

  @Test
  void afterAnUncaughtErrorInATrace() throws Exception {
    assertKept(start("trace", "throw new Error()"), 1);
  }

  @Test
  void afterARefusal() throws Exception {
    assertKept(start("run", "require('child_process').execFileSync('true')"), 2);
  }

  @Test
  void afterASignalInAnEndlessLoop() throws Exception {
    Process process = start("run", "console.log('ready'); for (;;);");
    try {
      assertThat(process.inputReader().readLine()).isEqualTo("ready");
    } finally {
      process.destroy();
    }

    assertKept(process, 128 + 15);
  }
}
