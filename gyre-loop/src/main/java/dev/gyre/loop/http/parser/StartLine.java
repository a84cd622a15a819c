package dev.gyre.loop.http.parser;

/** Reads the first line of one message after another. */
sealed interface StartLine permits RequestLine, StatusLine {
  /** Returns whether {@code c} ended the line. */
  boolean accept(int c);

  /** The index of a request's method in {@link RequestLine#METHODS}, or a response's status. */
  int code();

  /** A request's target, or a response's reason phrase, as far as it has come. */
  CharSequence text();

  void reset();
}
