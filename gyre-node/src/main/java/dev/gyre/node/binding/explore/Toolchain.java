package dev.gyre.node.binding.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A real process that holds a test runner's configuration, resolver and compiler, for all the runs
 * of a search. Each question is put to it once, so every run hears the same. It ends when its input
 * does, with this process. Safe from any thread.
 */
final class Toolchain {
  /** Sets an answer apart from what the project's own tools print. */
  private static final String ANSWER = "gyre-answer ";

  private static final long MOST_CHARACTERS_KEPT = 128L << 20;

  private final Writer questions;
  private final BufferedReader lines;
  private final Map<String, Future<String>> answers = new ConcurrentHashMap<>();
  private final AtomicLong charactersKept = new AtomicLong();

  /** A run that is stopped leaves its question here, and so cannot break the conversation off. */
  private final ExecutorService asker =
      Executors.newSingleThreadExecutor(
          task -> {
            Thread thread = new Thread(task, "gyre-toolchain");
            thread.setDaemon(true);
            return thread;
          });

  Toolchain(ProcessBuilder command) {
    try {
      Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
      questions = process.outputWriter(UTF_8);
      lines = process.inputReader(UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Both are one line of text. */
  Future<String> ask(String question) {
    if (charactersKept.get() > MOST_CHARACTERS_KEPT) {
      charactersKept.set(0);
      answers.clear();
    }
    return answers.computeIfAbsent(question, text -> asker.submit(() -> exchange(text)));
  }

  private String exchange(String question) throws IOException {
    questions.append(question).append('\n').flush();
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (line.startsWith(ANSWER)) {
        charactersKept.addAndGet((long) question.length() + line.length());
        return line.substring(ANSWER.length());
      }
    }
    throw new IOException("the process has ended");
  }
}
