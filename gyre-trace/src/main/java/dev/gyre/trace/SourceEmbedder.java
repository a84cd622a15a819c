package dev.gyre.trace;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a file's text ahead of the first event that names it, so that a trace stands alone. */
final class SourceEmbedder implements Sink {
  private static final int LONGEST_SOURCE = 500_000;

  private final Inspector inspector;
  private final Sink next;
  private final Set<String> seen = new HashSet<>();
  private String program = "";

  SourceEmbedder(Inspector inspector, Sink next) {
    this.inspector = inspector;
    this.next = next;
  }

  @Override
  public void accept(Event event) throws IOException {
    if (event instanceof Event.Header header) {
      program = "/" + header.program().substring(header.program().lastIndexOf('/') + 1);
    } else if (event instanceof Event.Schedule schedule) {
      embed(schedule.at());
    } else if (event instanceof Event.Output output) {
      embed(output.at());
      // A program that does not parse has no frames: only its error's report names it.
      Frame named = seen.isEmpty() ? Failures.placeIn(output.text()) : null;
      embed(named != null && named.file().endsWith(program) ? named : null);
    } else if (event instanceof Event.End end) {
      embed(end.function());
    } else if (event instanceof Event.Step step) {
      for (Frame frame : step.frames()) {
        embed(frame);
      }
    }
    next.accept(event);
  }

  @Override
  public void flush() throws IOException {
    next.flush();
  }

  private void embed(@Nullable Frame frame) throws IOException {
    if (frame != null && seen.add(frame.file())) {
      String text = inspector.source(frame.file());
      if (text != null && text.length() <= LONGEST_SOURCE) {
        next.accept(new Event.Source(frame.file(), text));
      }
    }
  }
}
