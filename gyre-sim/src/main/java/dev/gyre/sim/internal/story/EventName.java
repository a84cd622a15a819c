package dev.gyre.sim.internal.story;

/**
 * What an event is and where it came from, in words that an edit elsewhere leaves alone. Any part
 * but the operation may be empty.
 *
 * @param operation one word, such as {@code mkdir} or {@code timer}
 * @param subject what it acts on, such as a file's name or a timer's delay
 * @param file as {@link Frame#module}
 * @param host the thread, process or host, unless it is the main one
 * @param nth which of the run's events with this description it is, from 1
 */
public record EventName(
    String operation, String subject, String file, String function, String host, int nth) {
  /** The name of the first event of this description. */
  EventName kind() {
    return withNth(1);
  }

  EventName withNth(int other) {
    return new EventName(operation, subject, file, function, host, other);
  }

  /** Whether an edit to its subject or to its place could have turned the other into this. */
  boolean resembles(EventName other) {
    return operation.equals(other.operation)
        && !kind().equals(other.kind())
        && (subject.equals(other.subject)
            || (file.equals(other.file) && function.equals(other.function)));
  }

  public String words() {
    return "the `%s`%s%s%s%s%s"
        .formatted(
            operation,
            nth == 1 ? "" : " number " + nth,
            subject.isEmpty() ? "" : " of " + subject,
            function.isEmpty() ? "" : " in `" + function + "`",
            file.isEmpty() ? "" : " from " + file,
            host.isEmpty() ? "" : " on " + host);
  }
}
