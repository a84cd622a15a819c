package dev.gyre.cli.trace;

import dev.gyre.node.runtime.Stdio;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Where a trace goes, and in what form. */
public final class FormatOptions {
  @Option(
      names = "--format",
      paramLabel = "text|jsonl|perfetto|html",
      description = "The default is text, or what the ending of -o says: .jsonl, .json or .html.")
  @Nullable TraceFormat format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the trace to FILE instead of standard output.")
  @Nullable Path output;

  @Option(names = "--internals", description = "Show Gyre's own callbacks too.")
  boolean internals;

  @Option(
      names = "--why",
      arity = "2",
      paramLabel = "LINE",
      description = "End by saying why one of two printed lines came first. Give a part of each.")
  List<String> why = new ArrayList<>();

  @Spec(Spec.Target.MIXEE)
  CommandSpec command = CommandSpec.create();

  TraceFormat format() {
    if (format != null) {
      return format;
    }
    String name = String.valueOf(output);
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "jsonl" -> TraceFormat.JSONL;
      case "json" -> TraceFormat.PERFETTO;
      case "html" -> TraceFormat.HTML;
      default -> TraceFormat.TEXT;
    };
  }

  Trace.Builder settings() {
    Trace.Builder settings =
        Trace.as(format()).internals(internals).color(output == null && terminalTakesColor());
    if (why.isEmpty()) {
      return settings;
    } else if (why.size() != 2 || format() != TraceFormat.TEXT) {
      throw new ParameterException(
          command.commandLine(), "--why takes two lines, once, and needs the text format");
    }
    return settings.why(why.getFirst(), why.getLast());
  }

  public static boolean terminalTakesColor() {
    return Stdio.ofProcess().isTerminal(1)
        && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
        && !"dumb".equals(System.getenv("TERM"));
  }

  /** Opens the destination, unless that would destroy {@code input}. */
  OutputStream open(Path input) throws IOException {
    if (output == null) {
      return new FileOutputStream(FileDescriptor.out);
    } else if (Files.exists(output) && Files.exists(input) && Files.isSameFile(input, output)) {
      throw new IOException("-o would overwrite " + input);
    }
    return new FileOutputStream(output.toFile());
  }
}
