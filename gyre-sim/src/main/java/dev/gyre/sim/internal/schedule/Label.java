package dev.gyre.sim.internal.schedule;

/**
 * What a choice is about, in words that stay the same in another folder or on another machine.
 *
 * @param subject one word, such as {@code mkdir}
 * @param occurrence how often the run has met this question and subject, this time included
 */
public record Label(Question question, String subject, int occurrence) {
  @Override
  public String toString() {
    return question.word() + " " + subject + "#" + occurrence;
  }
}
