package dev.gyre.node.binding.worker;

import dev.gyre.engine.Bytes;
import dev.gyre.engine.Ledger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A serialized value on its way to another port, with what was transferred or shared in it. */
final class Parcel {
  /** Ends a channel. It queues behind the messages, so that none is lost. */
  static final Parcel END = new Parcel(ByteBuffer.allocate(0), List.of());

  private static final int PLACE_BYTES = 8;
  private static final int OWN_BYTES = 96;

  private final byte[] bytes;
  final List<Object> attachments;
  private final long heldBytes;

  /** In how many inboxes it waits. */
  private final AtomicInteger waits = new AtomicInteger();

  Parcel(ByteBuffer bytes, List<Object> attachments) {
    this.bytes = Bytes.readAll(bytes);
    this.attachments = attachments;
    long held = (long) OWN_BYTES + this.bytes.length;
    for (Object attachment : attachments) {
      held += Ledger.bytesOfHandle(attachment);
    }
    heldBytes = held;
  }

  /** Its bytes count once, however many wait for them. */
  void beginWait(Ledger ledger) {
    if (!equals(END)) {
      ledger.charge(PLACE_BYTES + (waits.getAndIncrement() == 0 ? heldBytes : 0));
    }
  }

  void endWait(Ledger ledger) {
    if (!equals(END)) {
      ledger.refund(PLACE_BYTES + (waits.decrementAndGet() == 0 ? heldBytes : 0));
    }
  }

  /** Readers copy out of the bytes, so the subscribers of a broadcast may share them. */
  Map<String, Object> toJs() {
    return Map.of("bytes", bytes, "attachments", attachments);
  }

  /** Nobody will receive it, so the ports inside it are lost too. */
  void discard() {
    for (Object attachment : attachments) {
      if (attachment instanceof Inbox inbox) {
        inbox.close();
      }
    }
  }
}
