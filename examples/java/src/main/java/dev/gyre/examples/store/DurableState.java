package dev.gyre.examples.store;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What Raft must not forget: the term, the vote cast in it, and the entries, which count from 1.
 */
final class DurableState {
  static final int NOBODY = -1;

  /** A write. One with the key {@link #NO_KEY} only proves that its leader had a majority. */
  record Entry(int term, String key, String value) {
    static final String NO_KEY = "-";

    static Entry read(Words words) {
      return new Entry(words.number(), words.next(), words.next());
    }

    @Override
    public String toString() {
      return term + " " + key + " " + value;
    }
  }

  private final WriteAheadLog log;
  private final List<Entry> entries = new ArrayList<>();
  private int term;
  private int vote = NOBODY;

  DurableState(WriteAheadLog log) {
    this.log = log;
  }

  void load(Path file, Runnable done) {
    log.open(file, this::apply, done);
  }

  int term() {
    return term;
  }

  int vote() {
    return vote;
  }

  int size() {
    return entries.size();
  }

  Entry entry(int index) {
    return entries.get(index - 1);
  }

  int termAt(int index) {
    return index == 0 ? 0 : entry(index).term();
  }

  void setTerm(int newTerm, int newVote) {
    change("TERM " + newTerm + " " + newVote);
  }

  /** Drops whatever was at that index or after it. */
  void put(int index, Entry entry) {
    change("ENTRY " + index + " " + entry);
  }

  void afterSync(Runnable action) {
    log.afterSync(action);
  }

  private void change(String record) {
    log.append(record);
    apply(record);
  }

  private void apply(String record) {
    Words words = new Words(record);
    if (words.next().equals("TERM")) {
      term = words.number();
      vote = words.number();
    } else {
      entries.subList(words.number() - 1, entries.size()).clear();
      entries.add(Entry.read(words));
    }
  }
}
