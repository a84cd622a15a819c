package dev.gyre.engine;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Looks into running JavaScript, for tracing and diagnostics. Stacks are innermost first. */
public interface Probe {
  /** More than a trace shows, so that it knows when it has left some out. */
  int LEAST_VISITS = 26;

  /**
   * A place in a script. The function's name may be empty, built-in files start with "node:", and
   * lines and columns count from 1.
   */
  record Place(String function, String file, int line, int column) {}

  /** The running stack, up to its {@code limit}th frame in the program's own files. */
  List<Place> stack(int limit);

  /**
   * For other threads: the stack when JavaScript next runs, or nothing if it is inside one native
   * call for all of {@code patience}.
   */
  List<Place> sampleStack(int limit, Duration patience);

  /** The text of a file that a place has named. Safe from any thread. */
  @Nullable String source(String file);

  /**
   * Reports each entry to one of the program's functions, and each return from its awaits. Without
   * {@link Feature#STEPPING}, only the first of them after each {@link #callbackStarts}.
   */
  void onFunction(Consumer<Place> listener);

  /**
   * Reports each of the program's statements, just before it runs. Without {@link
   * Feature#STEPPING}, not those in {@code node_modules}, and each only {@link #LEAST_VISITS} times
   * until the next {@link #callbackStarts}.
   */
  void onStatement(Consumer<Place> listener);

  /** Returns false once reporting has cost the engine too much, and has ended for good. */
  default boolean callbackStarts() {
    return true;
  }
}
