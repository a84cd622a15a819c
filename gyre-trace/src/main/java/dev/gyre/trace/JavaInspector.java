package dev.gyre.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a Java program's own frames among those of Gyre and the JDK. */
final class JavaInspector implements Inspector {
  private static final List<String> GYRE =
      List.of("dev.gyre.loop.", "dev.gyre.linux.", "dev.gyre.sim.", "dev.gyre.trace.");
  private static final List<String> JDK = List.of("java.", "jdk.", "sun.");

  private final List<Path> sourceRoots;

  JavaInspector(List<Path> sourceRoots) {
    this.sourceRoots = sourceRoots;
  }

  @Override
  public List<Frame> stack(int limit) {
    return StackWalker.getInstance()
        .walk(
            frames ->
                aboveTheLoop(frames.map(StackWalker.StackFrame::toStackTraceElement))
                    .filter(element -> !isIn(JDK, element))
                    .limit(limit)
                    .map(JavaInspector::toFrame)
                    .toList());
  }

  /** Keeps the JDK's frames, which say what the thread is blocked in. */
  @Override
  public List<Frame> stackOf(Thread loopThread) {
    return aboveTheLoop(Arrays.stream(loopThread.getStackTrace()))
        .map(JavaInspector::toFrame)
        .toList();
  }

  @Override
  public @Nullable String source(String file) {
    for (Path root : sourceRoots) {
      if (Files.isRegularFile(root.resolve(file))) {
        try {
          return new String(Files.readAllBytes(root.resolve(file)), UTF_8);
        } catch (IOException unreadable) {
          return null; // The page says that it has no source for this file.
        }
      }
    }
    return null;
  }

  /** The code that called {@code run()} is on every stack, and is the cause of nothing in it. */
  private static Stream<StackTraceElement> aboveTheLoop(Stream<StackTraceElement> stack) {
    return stack
        .takeWhile(
            element ->
                !(element.getClassName().equals("dev.gyre.loop.turn.Loop")
                    && element.getMethodName().equals("run")))
        .filter(element -> !isIn(GYRE, element));
  }

  private static boolean isIn(List<String> packages, StackTraceElement element) {
    return packages.stream().anyMatch(element.getClassName()::startsWith);
  }

  private static Frame toFrame(StackTraceElement element) {
    String className = element.getClassName();
    int simpleName = className.lastIndexOf('.') + 1;
    String fileName = element.getFileName();
    return new Frame(
        className.substring(simpleName) + "." + element.getMethodName(),
        className.substring(0, simpleName).replace('.', '/') + (fileName == null ? "?" : fileName),
        Math.max(0, element.getLineNumber()));
  }
}
