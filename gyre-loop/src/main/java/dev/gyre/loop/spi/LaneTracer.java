package dev.gyre.loop.spi;

import dev.gyre.loop.EventLoop;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A service that traces several loops, of which one runs at a time, into one stepper page. */
public interface LaneTracer {
  /** A trace that is being made. It begins with its first loop. */
  interface Recording {
    /** A second loop under one name takes the place of the first. */
    void add(String lane, EventLoop loop);

    void print(String lane, String text, boolean isFault);

    /** Writes the rest of the page. */
    void finish(@Nullable String failure);
  }

  Recording start(Path page);
}
