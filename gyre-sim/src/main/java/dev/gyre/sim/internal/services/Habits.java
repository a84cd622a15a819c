package dev.gyre.sim.internal.services;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What earlier runs have shown of the services, so that one silence is not waited out each time.
 */
final class Habits {
  /** Bounds the memory of a search whose requests all differ. */
  private static final int MOST_TOPICS = 10_000;

  /** The services to which the program speaks first, and from which no greeting is due. */
  final Set<String> spokenToFirst = ConcurrentHashMap.newKeySet();

  /** The {@linkplain Link#topic topics} that outlasted the short wait. */
  final Set<Long> slow = ConcurrentHashMap.newKeySet();

  /** Those that outlasted the long wait. */
  final Set<Long> silent = ConcurrentHashMap.newKeySet();

  /** The troubles that a passing run had too, and which so explain no failure. */
  final Set<Long> harmless = ConcurrentHashMap.newKeySet();

  static void learn(Set<Long> habit, long topic) {
    if (habit.size() < MOST_TOPICS) {
      habit.add(topic);
    }
  }
}
