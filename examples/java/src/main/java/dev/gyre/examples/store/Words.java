package dev.gyre.examples.store;

/** Reads a line word by word. What does not fit gives an {@link IllegalArgumentException}. */
final class Words {
  private final String[] words;
  private int read;

  Words(String line) {
    words = line.split(" ", -1);
  }

  boolean hasNext() {
    return read < words.length;
  }

  String next() {
    if (!hasNext()) {
      throw new IllegalArgumentException("a word is missing");
    }
    return words[read++];
  }

  int number() {
    return Integer.parseInt(next());
  }
}
