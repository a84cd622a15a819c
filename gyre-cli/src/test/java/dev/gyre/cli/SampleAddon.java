package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cli.program.BoundedRun;
import dev.gyre.cli.program.Invocation;
import dev.gyre.cli.program.Launch;
import dev.gyre.loop.EventLoop;
import dev.gyre.node.runtime.NodeOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiles {@code src/test/addon/sample.c}, and runs programs that use it in this JVM. */
record SampleAddon(Path file) {
  private static final String HEADERS = "../gyre-engine-v8/target/conda/include/node";

  static SampleAddon compile(Path file, String... options)
      throws IOException, InterruptedException {
    Traced.installed("v8");
    List<String> command =
        new ArrayList<>(List.of("gcc", "-shared", "-fPIC", "-I" + HEADERS, "-o", file.toString()));
    command.add("src/test/addon/sample.c");
    command.addAll(List.of(options));
    Process compiler = new ProcessBuilder(command).redirectErrorStream(true).start();
    String complaints = new String(compiler.getInputStream().readAllBytes(), UTF_8);
    assertThat(compiler.waitFor()).as(complaints).isZero();
    return new SampleAddon(file.toRealPath());
  }

  /** A program beside the add-on, in which {@code file} is its path and {@code load()} loads it. */
  Path program(String code) throws IOException {
    return Files.writeString(
        Files.createTempFile(file.getParent(), "main", ".js"),
        "const file = __dirname + '/%s', load = () => require(file); %s"
            .formatted(file.getFileName(), code));
  }

  /** Gives all that the program printed, and its exit code unless that is zero. */
  String run(String code, String... flags) throws IOException {
    return runOn("v8", code, flags);
  }

  String runOn(String engine, String code, String... flags) throws IOException {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Invocation invocation = new Invocation(List.of(flags), List.of(program(code).toString()));
    NodeOptions options =
        Launch.options(invocation, EventLoop.builder())
            .engine(engine)
            .stdio(
                (fd, bytes) -> {
                  while (bytes.hasRemaining()) {
                    printed.write(bytes.get());
                  }
                });
    int exitCode = new BoundedRun(Traced.PATIENCE, 4096).run(options).exitCode();
    return printed.toString(UTF_8) + (exitCode == 0 ? "" : "exit " + exitCode);
  }

  /** The code and message of the error that loading gives. */
  String refusal(String... flags) throws IOException {
    return run("try { load() } catch (e) { console.log(e.code, e.message) }", flags);
  }
}
