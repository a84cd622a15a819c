package dev.gyre.cli.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.cli.program.BoundedRun;
import dev.gyre.cli.program.Invocation;
import dev.gyre.cli.program.Launch;
import dev.gyre.cli.program.Millis;
import dev.gyre.cli.trace.FormatOptions;
import dev.gyre.engine.Bytes;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "compare",
    description =
        "Run a program under each of the three profiles, and set the outputs side by side.")
public final class CompareCommand implements Callable<Integer> {
  private static final int OUTPUT_LIMIT_KIB = 4096;

  @Option(
      names = "--timeout",
      converter = Millis.class,
      paramLabel = "MS",
      description = "Stop each run after this long. The default is 30s.")
  Duration timeLimit = Duration.ofSeconds(30);

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE [ARGS]",
      hideParamSyntax = true,
      description = "The program and its arguments.")
  List<String> arguments = new ArrayList<>();

  @Spec CommandSpec command = CommandSpec.create();

  @Override
  public Integer call() throws IOException {
    if (!Files.exists(Path.of(arguments.getFirst()))) {
      throw new FileNotFoundException(arguments.getFirst() + " (No such file or directory)");
    }
    List<Comparison.Column> columns = new ArrayList<>();
    for (Profile profile : Profile.values()) {
      columns.add(run(profile));
    }
    Comparison comparison = new Comparison(columns, FormatOptions.terminalTakesColor());
    comparison.lines().forEach(command.commandLine().getOut()::println);
    return 0;
  }

  private Comparison.Column run(Profile profile) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    BoundedRun.Ending ending =
        new BoundedRun(timeLimit, OUTPUT_LIMIT_KIB)
            .run(
                Launch.options(
                        new Invocation(List.of(), arguments), EventLoop.builder().profile(profile))
                    .stdio((fd, bytes) -> (fd == 1 ? out : err).writeBytes(Bytes.readAll(bytes))));
    List<String> remarks = new ArrayList<>(err.toString(UTF_8).lines().toList());
    if (ending.stopReason() != null) {
      remarks.add(ending.stopReason());
    }
    return new Comparison.Column(
        profile.name().toLowerCase(Locale.ROOT),
        out.toString(UTF_8).lines().toList(),
        ending.stopReason() == null ? "(exit " + ending.exitCode() + ")" : "(stopped)",
        remarks);
  }
}
