package dev.gyre.loop.spi;

import java.util.Map;

/** The flags of an open, numbered as on x86-64 Linux whatever the machine. */
public final class OpenFlags {
  public static final int READ_ONLY = 0;
  public static final int WRITE_ONLY = 1;
  public static final int READ_WRITE = 2;
  public static final int ACCESS_MODE = 3;
  public static final int CREATE = 0x40;
  public static final int EXCLUSIVE = 0x80;
  public static final int TRUNCATE = 0x200;
  public static final int APPEND = 0x400;
  public static final int DATA_SYNC = 0x1000;
  public static final int DIRECT = 0x4000;
  public static final int DIRECTORY = 0x10000;
  public static final int NO_FOLLOW = 0x20000;
  public static final int SYNC = 0x101000;

  private static final Map<String, Integer> BY_LETTERS =
      Map.of(
          "r", READ_ONLY,
          "rs", SYNC,
          "w", WRITE_ONLY | CREATE | TRUNCATE,
          "wx", WRITE_ONLY | CREATE | TRUNCATE | EXCLUSIVE,
          "a", WRITE_ONLY | CREATE | APPEND,
          "ax", WRITE_ONLY | CREATE | APPEND | EXCLUSIVE,
          "as", WRITE_ONLY | CREATE | APPEND | SYNC);

  private OpenFlags() {}

  /** Reads Node's letters, such as {@code "w+"}. */
  public static int parse(String letters) {
    boolean both = letters.endsWith("+");
    Integer flags = BY_LETTERS.get(both ? letters.substring(0, letters.length() - 1) : letters);
    if (flags == null) {
      throw new IllegalArgumentException(
          "The flags must be r, rs, w, wx, a, ax or as, with or without a +, not \""
              + letters
              + '"');
    }
    return both ? (flags & ~ACCESS_MODE) | READ_WRITE : flags;
  }

  /** Whether an open with these flags can change the file. */
  public static boolean writes(int flags) {
    return (flags & (ACCESS_MODE | CREATE | TRUNCATE)) != 0;
  }

  /** Whether an open with these flags can read the file. */
  public static boolean reads(int flags) {
    return (flags & ACCESS_MODE) != WRITE_ONLY;
  }
}
