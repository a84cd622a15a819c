package dev.gyre.trace;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Tells which lines of a program name a clock, and so may belong to a busy wait. */
final class ClockLines {
  private static final List<String> CLOCKS = List.of("Date", "performance", "hrtime", "uptime");

  private final Inspector inspector;
  private final Map<String, BitSet> linesByFile = new HashMap<>();

  ClockLines(Inspector inspector) {
    this.inspector = inspector;
  }

  boolean includes(Frame statement) {
    return linesByFile.computeIfAbsent(statement.file(), this::find).get(statement.line());
  }

  private BitSet find(String file) {
    List<String> lines = Objects.requireNonNullElse(inspector.source(file), "").lines().toList();
    BitSet found = new BitSet();
    for (int i = 0; i < lines.size(); i++) {
      found.set(i + 1, CLOCKS.stream().anyMatch(lines.get(i)::contains));
    }
    return found;
  }
}
