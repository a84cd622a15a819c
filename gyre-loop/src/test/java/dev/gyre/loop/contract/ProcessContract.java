package dev.gyre.loop.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.ChildProcess;
import dev.gyre.loop.Command;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Signal;
import dev.gyre.loop.control.LoopControl;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Child processes and their pipes. */
@EnabledOnOs(OS.LINUX)
abstract class ProcessContract extends LoopFixture {
  @TempDir Path folder;

  ProcessContract(BackendContract contract) {
    super(contract);
  }

  private ChildProcess start(Command command) {
    return command.start(loop, exit -> note(exit.code() + " " + exit.signal()));
  }

  private static Command shell(String script) {
    return Command.of("sh", "-c", script).ignore(0).ignore(2);
  }

  private String outputOf(Command command) {
    ByteArrayOutputStream output = collect(start(command).pipe(1));
    loop.run();
    return output.toString(UTF_8);
  }

  @Test
  void aChildReadsAndWritesItsPipesAndGivesItsCode() {
    byte[] sent = noise(1 << 20);
    ChildProcess child = start(Command.of("sh", "-c", "cat; echo done >&2; exit 7"));
    child.pipe(0).write(ByteBuffer.wrap(sent));
    child.pipe(0).end();
    ByteArrayOutputStream output = collect(child.pipe(1));
    ByteArrayOutputStream errors = collect(child.pipe(2));
    loop.run();
    assertThat(Arrays.mismatch(output.toByteArray(), sent)).isEqualTo(-1);
    assertThat(errors.toString(UTF_8)).isEqualTo("done\n");
    assertThat(log).containsExactly("poll: 7 null");
  }

  @Test
  void argumentsStayText() {
    Command printf = Command.of("printf", "%s|", "a b", "$HOME; *", "").ignore(0).ignore(2);
    assertThat(outputOf(printf)).isEqualTo("a b|$HOME; *||");
    assertThatThrownBy(() -> Command.of("a\0b")).hasMessageContaining("null character");
  }

  @Test
  void aChildGetsItsDirectoryAndOnlyItsEnvironment() throws IOException {
    Command command =
        shell("echo $GREETING-$HOME; pwd -P")
            .directory(folder)
            .environment(Map.of("GREETING", "hello"));
    assertThat(outputOf(command)).isEqualTo("hello-\n" + folder.toRealPath() + "\n");
  }

  @Test
  void aKilledChildNamesItsSignal() {
    ChildProcess child = start(Command.of("cat").ignore(1).ignore(2));
    assertThat(ProcessHandle.of(child.pid())).isPresent();
    assertThatThrownBy(() -> child.pipe(1)).hasMessageContaining("not a pipe");
    assertThat(child.kill(Signal.SIGUSR1)).isTrue();
    loop.run();
    assertThat(log).containsExactly("poll: 138 SIGUSR1");
    assertThat(child.kill(Signal.SIGKILL)).isFalse();
    child.pipe(0).close();
  }

  @Test
  void anUnreferencedChildLetsTheLoopEndAndAClosedOneIsSilent() {
    ChildProcess child = start(Command.of("cat").ignore(1).ignore(2));
    ProcessHandle process = ProcessHandle.of(child.pid()).orElseThrow();
    child.unref();
    loop.run();
    child.close();
    assertThat(process.isAlive()).isTrue();
    child.pipe(0).close();
    loop.run();
    assertThat(log).isEmpty();
  }

  @Test
  void aPriorityIsSetOrRefused() {
    ChildProcess child = start(Command.of("sh", "-c", "cat; nice").ignore(2));
    Runnable lower = () -> LoopControl.of(loop).backend().processes().setPriority(child.pid(), 19);
    if (!hasDescriptors()) {
      assertRefused(ErrorCode.ENOTSUP, lower);
      loop.openHandles().forEach(Handle::close);
      return;
    }
    lower.run();
    child.pipe(0).close();
    ByteArrayOutputStream output = collect(child.pipe(1));
    loop.run();
    assertThat(output.toString(UTF_8)).isEqualTo("19\n");
  }

  @Test
  void whatCannotStartIsRefusedByName() throws IOException {
    String plain = Files.createFile(folder.resolve("plain")).toString();
    assertRefused(ErrorCode.EACCES, () -> start(Command.of(plain)));
    assertRefused(ErrorCode.ENOENT, () -> start(shell("true").directory(folder.resolve("none"))));
    for (String missing : List.of("no-such-program", folder + "/none")) {
      assertThatThrownBy(() -> start(Command.of(missing)))
          .hasMessage("ENOENT: no such file or directory, spawn '%s'", missing);
    }
  }

  @Test
  void aFourthPipeAndASessionWorkOrAreRefused() {
    Command fourth = shell("echo extra >&3").ignore(1).pipe(3);
    Command leader = shell("test $$ = $(cut -d' ' -f6 /proc/$$/stat) && echo leader").detached();
    if (hasDescriptors()) {
      ByteArrayOutputStream output = collect(start(fourth).pipe(3));
      assertThat(outputOf(leader)).isEqualTo("leader\n");
      assertThat(output.toString(UTF_8)).isEqualTo("extra\n");
    } else {
      assertRefused(ErrorCode.ENOTSUP, () -> start(fourth));
      assertRefused(ErrorCode.ENOTSUP, () -> start(leader));
    }
  }
}
