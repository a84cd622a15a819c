package dev.gyre.trace;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.LaneTracer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Not for users: it is how {@code gyre-sim} gets its traces, with a lane for each host. */
@SuppressWarnings("exports") // A service has to be public.
public final class LanePages implements LaneTracer {
  /** For the service loader. */
  public LanePages() {}

  @Override
  public Recording start(Path page) {
    try {
      Files.createDirectories(requireNonNull(page.toAbsolutePath().getParent()));
      return new LaneRecording(
          String.valueOf(page.getFileName()).replaceFirst("\\.html$", ""),
          Files.newOutputStream(page));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write the trace " + page, e);
    }
  }
}
