package dev.gyre.cli.trace;

import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFileException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "view", description = "Turn a trace stored as jsonl into another format.")
public final class ViewCommand implements Callable<Integer> {
  @Mixin FormatOptions destination = new FormatOptions();

  @Parameters(paramLabel = "TRACE", description = "The stored trace, or - for standard input.")
  String stored = "-";

  @Override
  public Integer call() throws IOException {
    Trace.Builder settings = destination.settings();
    try (InputStream in = stored.equals("-") ? System.in : new FileInputStream(stored);
        OutputStream out = destination.open(Path.of(stored))) {
      settings.convert(in, out);
      return 0;
    } catch (TraceFileException e) {
      throw new IOException(stored + ", " + e.getMessage(), e);
    }
  }
}
