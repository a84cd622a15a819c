package dev.gyre.engine;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/**
 * The memory that Java holds for a world's scripts. No engine can see it, and it counts towards
 * {@link Limits#totalBytes}. Safe from any thread.
 *
 * <p>The engine accounts for every handle and callback: {@link #ITEM_BYTES}, and the text and bytes
 * that were read by the call that made it. A binding needs this class, or {@link Weighty}, only for
 * what is larger than that.
 */
public final class Ledger {
  /** About what a handle or a callback takes, with the request or the few objects behind it. */
  public static final int ITEM_BYTES = 256;

  private static final int CHECKS_PER_LIMIT = 16;

  private final boolean isLimited;
  private final LongConsumer askForCheck;
  private final AtomicLong charged = new AtomicLong();
  private final AtomicLong turnover = new AtomicLong();
  private volatile long limitBytes;
  private boolean hasMadeRoom;

  /**
   * @param limitBytes zero for none
   * @param askForCheck told, on any thread, each time that a good part of the limit may have been
   *     taken, and how much
   */
  public Ledger(long limitBytes, LongConsumer askForCheck) {
    this.isLimited = limitBytes > 0;
    this.limitBytes = isLimited ? limitBytes : Long.MAX_VALUE;
    this.askForCheck = askForCheck;
  }

  /** What a handle counts for, beyond what its call read. */
  public static long bytesOfHandle(Object content) {
    return ITEM_BYTES + (content instanceof Weighty handle ? handle.heldBytes() : 0);
  }

  public boolean isLimited() {
    return isLimited;
  }

  public long limitBytes() {
    return limitBytes;
  }

  /** What has been charged and not refunded. */
  public long chargedBytes() {
    return charged.get();
  }

  /**
   * Comes before an allocation whose size a script chose.
   *
   * @throws Limits.HeapExhausted if it alone would pass the limit
   */
  public void require(long bytes) {
    if (bytes > limitBytes) {
      throw new Limits.HeapExhausted();
    }
  }

  /** Says that so much more may be held now, by a {@link Weighty} handle for one. */
  public void note(long bytes) {
    if (isLimited && turnover.addAndGet(bytes) > limitBytes / CHECKS_PER_LIMIT) {
      askForCheck.accept(turnover.getAndSet(0));
    }
  }

  /**
   * Counts memory until it is {@linkplain #refund refunded}.
   *
   * @throws Limits.HeapExhausted if the charges would pass the limit. This one is then not made
   */
  public void charge(long bytes) {
    if (isLimited && charged.addAndGet(bytes) > limitBytes) {
      refund(bytes);
      throw new Limits.HeapExhausted();
    }
    note(bytes);
  }

  public void refund(long bytes) {
    if (isLimited) {
      charged.addAndGet(-bytes);
    }
  }

  /** Doubles the limit, once: a world that has passed it needs room to wind down. */
  public synchronized void makeRoom() {
    if (isLimited && !hasMadeRoom) {
      hasMadeRoom = true;
      limitBytes *= 2;
    }
  }
}
