package dev.gyre.node.binding.fs;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.VolumeStats;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Flattens the results of file operations for JavaScript, in the order that Node lists them. */
final class FileValues {
  private static final BigInteger NANOS_PER_SECOND = BigInteger.valueOf(1_000_000_000);

  /** Beyond any file system's range, and within an {@link Instant}'s. */
  private static final double LARGEST_SECONDS = 1e16;

  private FileValues() {}

  /** Times are milliseconds, or nanoseconds as BigInts. */
  static List<Object> of(FileStats stats, boolean bigint) {
    List<Object> fields =
        numbers(
            bigint,
            stats.device(),
            stats.mode(),
            stats.links(),
            stats.uid(),
            stats.gid(),
            stats.specialDevice(),
            stats.blockSize(),
            stats.inode(),
            stats.size(),
            stats.blocks());
    for (Instant time :
        List.of(stats.accessed(), stats.modified(), stats.changed(), stats.created())) {
      long seconds = time.getEpochSecond();
      fields.add(
          bigint
              ? BigInteger.valueOf(seconds)
                  .multiply(NANOS_PER_SECOND)
                  .add(BigInteger.valueOf(time.getNano()))
              : (Object) (seconds * 1e3 + time.getNano() / 1e6));
    }
    return fields;
  }

  static List<Object> of(VolumeStats stats, boolean bigint) {
    return numbers(
        bigint,
        stats.type(),
        stats.blockSize(),
        stats.blockSize(),
        stats.blocks(),
        stats.freeBlocks(),
        stats.availableBlocks(),
        stats.files(),
        stats.freeFiles());
  }

  /** Each name, followed by its {@code UV_DIRENT} number. */
  static List<Object> of(List<DirectoryEntry> entries) {
    List<Object> flat = new ArrayList<>(2 * entries.size());
    for (DirectoryEntry entry : entries) {
      flat.add(entry.name());
      flat.add(
          switch (entry.type()) {
            case UNKNOWN -> 0;
            case FILE -> 1;
            case DIRECTORY -> 2;
            case SYMBOLIC_LINK -> 3;
            case FIFO -> 4;
            case SOCKET -> 5;
            case CHARACTER_DEVICE -> 6;
            case BLOCK_DEVICE -> 7;
          });
    }
    return flat;
  }

  static Instant instant(double seconds) {
    double bounded = Math.max(-LARGEST_SECONDS, Math.min(seconds, LARGEST_SECONDS));
    double whole = Math.floor(bounded);
    return Instant.ofEpochSecond((long) whole, (long) ((bounded - whole) * 1e9));
  }

  private static List<Object> numbers(boolean bigint, long... values) {
    List<Object> numbers = new ArrayList<>(values.length + 4);
    for (long value : values) {
      if (bigint) {
        numbers.add(new BigInteger(Long.toUnsignedString(value)));
      } else if (value >= 0 && value <= Integer.MAX_VALUE) {
        numbers.add((int) value);
      } else {
        numbers.add(value < 0 ? value + 0x1p64 : (double) value);
      }
    }
    return numbers;
  }
}
