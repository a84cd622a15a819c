package dev.gyre.trace;

import java.io.IOException;

/** Takes a trace's events in order, from its header to its finish. */
interface Sink {
  void accept(Event event) throws IOException;

  void flush() throws IOException;
}
