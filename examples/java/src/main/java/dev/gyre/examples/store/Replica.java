package dev.gyre.examples.store;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Timeout;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One member of a Raft group. Its messages start with a verb, the sender's number and its term:
 *
 * <pre>
 * ASK    last-index last-term
 * VOTE
 * APPEND previous-index previous-term commit-index entry...
 * HAVE   index
 * LACK   index-to-send-after
 * </pre>
 */
final class Replica {
  private static final Duration HEARTBEAT = Duration.ofMillis(50);
  private static final int LEAST_PATIENCE_MILLIS = 150;
  private static final int MOST_ENTRIES_SENT = 32;

  private final EventLoop loop;
  private final int self;
  private final List<Peer> members;
  private final DurableState state;
  private final Flaw flaw;
  private final Map<String, String> values = new HashMap<>();
  private final Set<Integer> votes = new HashSet<>();

  /** By index, those who wait to hear whether an entry was committed. */
  private final Map<Integer, Consumer<Boolean>> proposers = new LinkedHashMap<>();

  private final int[] sentUpTo;
  private final int[] storedUpTo;
  private @Nullable Timeout timer;
  private boolean isLeader;
  private boolean hasHeardAnyone;
  private int committed;

  Replica(EventLoop loop, int self, List<Peer> members, DurableState state, Flaw flaw) {
    this.loop = loop;
    this.self = self;
    this.members = members;
    this.state = state;
    this.flaw = flaw;
    sentUpTo = new int[members.size()];
    storedUpTo = new int[members.size()];
  }

  boolean isLeader() {
    return isLeader;
  }

  int term() {
    return state.term();
  }

  /** What this replica has applied, which may be out of date. */
  @Nullable String peek(String key) {
    return values.get(key);
  }

  /** Stands for election if no leader is heard from. */
  void awaitLeader() {
    int millis = loop.random().nextInt(LEAST_PATIENCE_MILLIS, 2 * LEAST_PATIENCE_MILLIS);
    setTimer(loop.setTimeout(Duration.ofMillis(millis), this::stand));
  }

  /** {@code done} gets true once a majority has the write, or false if that may never be. */
  void propose(String key, String value, Consumer<Boolean> done) {
    if (!isLeader) {
      done.accept(false);
      return;
    }
    int index = state.size() + 1;
    int term = term();
    state.put(index, new DurableState.Entry(term, key, value));
    if (flaw == Flaw.EARLY_REPLY) {
      state.afterSync(() -> done.accept(true));
    } else {
      proposers.put(index, done);
    }
    state.afterSync(() -> stored(self, term, index));
    replicate();
  }

  void receive(String verb, Words message) {
    int sender = message.number();
    int term = message.number();
    hasHeardAnyone = true;
    if (sender < 0 || sender >= members.size()) {
      throw new IllegalArgumentException("there is no replica " + sender);
    } else if (term > term()) {
      enterTerm(term, DurableState.NOBODY);
    } else if (term < term()) {
      if (verb.equals("APPEND")) {
        reply(sender, "LACK", state.size()); // This tells a deposed leader of the new term.
      }
      return;
    }
    switch (verb) {
      case "ASK" -> considerVote(sender, message.number(), message.number());
      case "VOTE" -> countVote(sender, term);
      case "APPEND" -> append(sender, message);
      case "HAVE" -> stored(sender, term, message.number());
      case "LACK" -> sentUpTo[sender] = Math.min(sentUpTo[sender], message.number());
      default -> throw new IllegalArgumentException("there is no command " + verb);
    }
  }

  private void enterTerm(int term, int vote) {
    state.setTerm(term, vote);
    votes.clear();
    if (isLeader) {
      isLeader = false;
      awaitLeader();
      List<Consumer<Boolean>> disappointed = List.copyOf(proposers.values());
      proposers.clear();
      disappointed.forEach(proposer -> proposer.accept(false));
    }
  }

  private void stand() {
    if (flaw == Flaw.LONELY_LEADER && votes.contains(self) && !hasHeardAnyone) {
      lead();
      return;
    }
    hasHeardAnyone = false;
    int term = term() + 1;
    enterTerm(term, self);
    awaitLeader();
    others()
        .forEach(member -> reply(member, "ASK", state.size() + " " + state.termAt(state.size())));
    state.afterSync(() -> countVote(self, term));
  }

  private void considerVote(int candidate, int lastIndex, int lastTerm) {
    int ownTerm = state.termAt(state.size());
    boolean isUpToDate = lastTerm > ownTerm || (lastTerm == ownTerm && lastIndex >= state.size());
    if (isUpToDate && (state.vote() == DurableState.NOBODY || state.vote() == candidate)) {
      state.setTerm(term(), candidate);
      awaitLeader();
      reply(candidate, "VOTE", "");
    }
  }

  private void countVote(int voter, int term) {
    if (term == term() && votes.add(voter) && votes.size() > members.size() / 2 && !isLeader) {
      lead();
    }
  }

  private void lead() {
    isLeader = true;
    Arrays.fill(sentUpTo, state.size());
    Arrays.fill(storedUpTo, 0);
    setTimer(loop.setInterval(HEARTBEAT, this::replicate));
    // Entries of earlier terms are committed only by way of one from this term.
    propose(DurableState.Entry.NO_KEY, "", isCommitted -> {});
  }

  private void replicate() {
    others()
        .forEach(
            member -> {
              int previous = sentUpTo[member];
              sentUpTo[member] = Math.min(state.size(), previous + MOST_ENTRIES_SENT);
              StringBuilder line = new StringBuilder(head("APPEND"));
              line.append(previous)
                  .append(' ')
                  .append(state.termAt(previous))
                  .append(' ')
                  .append(committed);
              for (int index = previous + 1; index <= sentUpTo[member]; index++) {
                line.append(' ').append(state.entry(index));
              }
              members.get(member).send(line.toString());
            });
  }

  private void append(int leader, Words message) {
    awaitLeader();
    int index = message.number();
    int previousTerm = message.number();
    int leadersCommit = message.number();
    if (index > state.size() || state.termAt(index) != previousTerm) {
      reply(leader, "LACK", index > state.size() ? state.size() : committed);
      return;
    }
    while (message.hasNext()) {
      DurableState.Entry entry = DurableState.Entry.read(message);
      if (++index > state.size() || state.termAt(index) != entry.term()) {
        state.put(index, entry);
      }
    }
    commitUpTo(Math.min(leadersCommit, index));
    reply(leader, "HAVE", index);
  }

  private void stored(int member, int term, int index) {
    if (isLeader && term == term() && index > storedUpTo[member]) {
      storedUpTo[member] = index;
      int[] sorted = storedUpTo.clone();
      Arrays.sort(sorted);
      int onMajority = sorted[(sorted.length - 1) / 2];
      if (state.termAt(onMajority) == term) {
        commitUpTo(onMajority);
      }
    }
  }

  private void commitUpTo(int index) {
    while (committed < index) {
      DurableState.Entry entry = state.entry(++committed);
      values.put(entry.key(), entry.value());
      Consumer<Boolean> proposer = proposers.remove(committed);
      if (proposer != null) {
        proposer.accept(true);
      }
    }
  }

  /** Nothing is promised to another before it is on the disk. */
  private void reply(int member, String verb, Object rest) {
    String line = head(verb) + rest;
    state.afterSync(() -> members.get(member).send(line));
  }

  private String head(String verb) {
    return verb + " " + self + " " + term() + " ";
  }

  private IntStream others() {
    return IntStream.range(0, members.size()).filter(member -> member != self);
  }

  private void setTimer(Timeout next) {
    if (timer != null) {
      timer.cancel();
    }
    timer = next;
  }
}
