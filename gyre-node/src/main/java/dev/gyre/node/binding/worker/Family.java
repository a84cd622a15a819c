package dev.gyre.node.binding.worker;

import dev.gyre.engine.Ledger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** What a program shares with all its workers, and with no other program in the JVM. */
final class Family {
  private final Map<String, List<Inbox>> broadcasts = new ConcurrentHashMap<>();
  private final AtomicInteger lastThreadId = new AtomicInteger();
  private final Map<Integer, Inbox> threadInboxes = new ConcurrentHashMap<>();

  /** Oldest first. Only one simulated thread runs at a time. */
  final List<WaitsBinding.Waiter> simulatedWaiters = new ArrayList<>();

  /** Such workers end before the process does, which would tear the add-on down under them. */
  volatile boolean hasWorkerWithAddons;

  /** That of the main thread, which answers for what passes between threads. */
  final Ledger ledger;

  /** How many workers have started and not ended. */
  final AtomicInteger running = new AtomicInteger();

  Family(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Where any thread may leave a message for this one. */
  Inbox inboxOfThread(int id) {
    return threadInboxes.computeIfAbsent(
        id, unused -> new Inbox(new CopyOnWriteArrayList<>(), true, ledger));
  }

  void postToThread(int id, Parcel parcel) {
    Inbox inbox = threadInboxes.get(id);
    if (inbox == null || !inbox.add(parcel)) {
      parcel.discard();
    }
  }

  void threadEnded(int id) {
    inboxOfThread(id).close();
    threadInboxes.remove(id);
  }

  Inbox subscribe(String name) {
    return new Inbox(
        broadcasts.computeIfAbsent(name, unused -> new CopyOnWriteArrayList<>()), true, ledger);
  }

  int nextThreadId() {
    return lastThreadId.incrementAndGet();
  }
}
