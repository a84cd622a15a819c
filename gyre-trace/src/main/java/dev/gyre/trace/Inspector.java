package dev.gyre.trace;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says where a program is, in the language it is written in. Stacks are innermost first. */
public interface Inspector {
  /** Hears the program's own code run, on the loop's thread. */
  interface Listener {
    void functionEntered(Frame function);

    void statementReached(Frame statement);

    /** From the next callback on, nothing is reported. */
    void watchEnded();
  }

  /** Inspects a Java program, whose source files are looked for under {@code sourceRoots}. */
  static Inspector forJava(Path... sourceRoots) {
    return new JavaInspector(List.of(sourceRoots));
  }

  /** The calling thread's stack, up to its {@code limit}th frame that is not built in. */
  List<Frame> stack(int limit);

  /** The stack of the loop's thread while it is busy. Called on another thread. */
  List<Frame> stackOf(Thread loopThread);

  /** The text of a file that a frame has named, if it can be had. Called on any thread. */
  @Nullable String source(String file);

  /**
   * Starts reporting each function entered, and each statement too if asked.
   *
   * @return false if the language cannot, so that no callback can be told to be internal
   */
  default boolean watch(Listener listener, boolean statements) {
    return false;
  }

  /** Whether this stack is the program scheduling something, rather than Gyre on its behalf. */
  default boolean schedulesDirectly(List<Frame> stack) {
    return stack.stream().limit(1).noneMatch(Frame::isBuiltIn);
  }

  /** What to call a task that this stack schedules, where the loop's own label says too little. */
  default String label(String loopsLabel, List<Frame> stack) {
    return loopsLabel;
  }

  /** Puts what a callback threw into a line, or gives null if it was no error, such as an exit. */
  default @Nullable String describe(Throwable thrown) {
    return thrown.toString();
  }
}
