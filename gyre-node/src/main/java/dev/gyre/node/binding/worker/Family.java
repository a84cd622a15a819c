package dev.gyre.node.binding.worker;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** What a program shares with all its workers, and with no other program in the JVM. */
final class Family {
  private final Map<String, List<Inbox>> broadcasts = new ConcurrentHashMap<>();
  private final AtomicInteger lastThreadId = new AtomicInteger();
  final Set<Integer> runningThreads = ConcurrentHashMap.newKeySet();

  Family() {
    runningThreads.add(0);
  }

  Inbox subscribe(String name) {
    return new Inbox(
        broadcasts.computeIfAbsent(name, unused -> new CopyOnWriteArrayList<>()), true);
  }

  int nextThreadId() {
    return lastThreadId.incrementAndGet();
  }
}
