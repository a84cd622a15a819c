package dev.gyre.cli.play;

import dev.gyre.cli.Traced;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;

/** Playgrounds that the tests share, since an engine's first runs are its slowest. */
final class Shared {
  static final Playground PLAYGROUND = open(Traced.PATIENCE);
  static final Playground IMPATIENT = open(Duration.ofMillis(300));

  private Shared() {}

  private static Playground open(Duration timeLimit) {
    try {
      return new Playground(timeLimit);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
