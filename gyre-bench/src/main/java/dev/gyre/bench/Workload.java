package dev.gyre.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.function.LongSupplier;

/**
 * What the Java contestants share, so that they do the same work as {@code peer.c} and {@code
 * peer.js}.
 */
final class Workload {
  /** A prime, so that stepping by it visits timers in no order that a cache could follow. */
  static final int STRIDE = 7919;

  static final InetSocketAddress ANY_LOOPBACK_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private static final int WARM_UP_ROUNDS = 3;

  interface Round {
    void run() throws InterruptedException;
  }

  private Workload() {}

  static ByteBuffer reply() {
    byte[] text = "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello".getBytes(US_ASCII);
    return ByteBuffer.allocateDirect(text.length).put(text).flip();
  }

  static long delayMillis(long index) {
    return 1 + index * STRIDE % 1000;
  }

  /**
   * Of the whole process, so the collector and the compiler count. It advances in steps of 10 ms.
   */
  static long cpuNanos() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime();
  }

  /** Prints the mean cost of each of a round's {@code count} operations, once warm. */
  static void printCost(LongSupplier clock, int count, int rounds, Round round)
      throws InterruptedException {
    long start = 0;
    for (int i = -WARM_UP_ROUNDS; i < rounds; i++) {
      start = i == 0 ? clock.getAsLong() : start;
      round.run();
    }
    System.out.println((clock.getAsLong() - start) / ((double) count * rounds));
  }
}
