package dev.gyre.loop.spi;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps the process's last few descriptors for the JVM. It opens files on first use of a class, a
 * time zone or a cipher, and a class that fails to initialise stays broken for good. So a backend
 * asks here before it opens anything for the program. Safe from any thread.
 */
public final class DescriptorReserve {
  private static final int MOST_RESERVED = 16;
  private static final String LIMIT_LABEL = "Max open files";

  /** How long to go without asking again, when the system gave no answer. */
  private static final int BLIND_ALLOWANCE = 64;

  /** How many more can be opened before it is worth counting again. */
  private static final AtomicLong allowance = new AtomicLong();

  private DescriptorReserve() {}

  /** Whether the program may open this many more. There is nothing to give back on closing. */
  public static boolean allows(int count) {
    return allowance.addAndGet(-count) >= 0 || allowsAfterCounting(count);
  }

  /** As {@link #allows}, but a refusal is thrown as the system call's {@code EMFILE}. */
  public static void require(int count, String syscall) {
    if (!allows(count)) {
      throw new SystemException(ErrorCode.EMFILE, syscall);
    }
  }

  /** How many the process may have open, or the largest number if the system does not say. */
  public static long limitOfProcess() {
    try {
      return limit();
    } catch (IOException notLinux) {
      return Long.MAX_VALUE;
    }
  }

  private static synchronized boolean allowsAfterCounting(int count) {
    try {
      long limit = limit();
      long left = limit - Math.min(MOST_RESERVED, limit / 8) - inUse() - count;
      allowance.set(Math.max(left, 0) / 2); // The rest of the process opens some too.
      return left >= 0;
    } catch (IOException notLinuxOrNoneLeft) {
      allowance.set(BLIND_ALLOWANCE);
      return true;
    }
  }

  private static long limit() throws IOException {
    try (var file = new FileInputStream("/proc/self/limits")) {
      String limits = new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
      String columns = limits.substring(limits.indexOf(LIMIT_LABEL) + LIMIT_LABEL.length()).strip();
      return Long.parseLong(columns.substring(0, columns.indexOf(' ')));
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      throw new IOException("An imitation of Linux has no number for the limit", e);
    }
  }

  private static long inUse() throws IOException {
    File folder = new File("/proc/self/fd");
    long size = folder.length(); // The count, since Linux 6.2. Listing thousands is slow.
    if (size > 0) {
      return size;
    }
    String[] names = folder.list();
    if (names == null) {
      throw new IOException("Cannot list " + folder);
    }
    return names.length;
  }
}
