package dev.gyre.cli.program.sources;

import java.io.IOException;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The positions of a source map, as ECMA-426 encodes them. Everything counts from 0. */
final class Mappings {
  private static final String DIGITS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  private static final int GOES_ON = 32;
  private static final int MOST_FIELDS = 5;

  /** A position in one of the map's sources. */
  record Original(int source, int line, int column) {}

  /** A null marks generated code that stands for nothing. */
  private final NavigableMap<Long, @Nullable Original> byStart = new TreeMap<>();

  /** The segment that covers a position, or else the first of its line. */
  @Nullable Original find(int line, int column) {
    Long start = byStart.floorKey(key(line, column));
    if (start == null || start < key(line, 0)) {
      start = byStart.ceilingKey(key(line, 0));
    }
    return start == null || start >= key(line + 1, 0) ? null : byStart.get(start);
  }

  /** Adds a map that starts at a position, and whose sources are numbered from {@code source}. */
  void add(String encoded, int line, int column, int source) throws IOException {
    int[] fields = {column, source, 0, 0, 0};
    for (String segments : encoded.split(";", -1)) {
      for (String segment : segments.split(",", -1)) {
        int count = addDifferences(segment, fields);
        if (count > 0) {
          Original original = count == 1 ? null : new Original(fields[1], fields[2], fields[3]);
          byStart.put(key(line, fields[0]), original);
        }
      }
      line++;
      fields[0] = 0;
    }
  }

  /** Returns how many fields the segment has. */
  private static int addDifferences(String segment, int[] fields) throws IOException {
    int count = 0;
    for (int at = 0; at < segment.length(); count++) {
      int value = 0;
      int digit = GOES_ON;
      for (int shift = 0; digit >= GOES_ON; shift += 5) {
        digit = at < segment.length() ? DIGITS.indexOf(segment.charAt(at++)) : -1;
        if (digit < 0 || count == MOST_FIELDS) {
          throw new IOException("\"mappings\" is not base64 VLQ");
        }
        value |= (digit % GOES_ON) << shift;
      }
      fields[count] += (value & 1) == 0 ? value >>> 1 : -(value >>> 1);
    }
    return count;
  }

  private static long key(int line, int column) {
    return ((long) line << Integer.SIZE) + column;
  }
}
