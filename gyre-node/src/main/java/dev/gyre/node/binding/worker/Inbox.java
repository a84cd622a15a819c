package dev.gyre.node.binding.worker;

import dev.gyre.engine.Ledger;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The part of a port that can move between threads: its queue, and its place in a channel. */
final class Inbox {
  /** The channel's open ends, this one included. */
  private final List<Inbox> channel;

  private final boolean isBroadcast;
  private final Ledger ledger;

  // Guarded by this.
  private final ArrayDeque<Parcel> parcels = new ArrayDeque<>();
  private @Nullable Runnable onArrival;
  private boolean closed;

  /** Joins a channel, whose list must be safe for any thread. */
  Inbox(List<Inbox> channel, boolean isBroadcast, Ledger ledger) {
    this.ledger = ledger;
    this.channel = channel;
    this.isBroadcast = isBroadcast;
    channel.add(this);
  }

  static List<Inbox> pair(Ledger ledger) {
    List<Inbox> channel = new CopyOnWriteArrayList<>();
    return List.of(new Inbox(channel, false, ledger), new Inbox(channel, false, ledger));
  }

  /** Returns false if the parcel holds its own addressee, and so can never be delivered. */
  boolean send(Parcel parcel) {
    boolean deliverable = Collections.disjoint(channel, parcel.attachments);
    boolean taken = false;
    for (Inbox other : channel) {
      taken |= deliverable && !other.equals(this) && other.add(parcel);
    }
    if (!taken) {
      parcel.discard();
    }
    return deliverable;
  }

  synchronized boolean add(Parcel parcel) {
    if (!closed) {
      parcel.beginWait(ledger);
      parcels.add(parcel);
      if (onArrival != null) {
        onArrival.run();
      }
    }
    return !closed;
  }

  /** Says whom to tell of arrivals, on the sender's thread; null while the inbox is in transit. */
  synchronized void setOwner(@Nullable Runnable listener) {
    onArrival = listener;
  }

  synchronized int size() {
    return parcels.size();
  }

  /** The next parcel. The end of the channel comes even to a port that wants no messages. */
  synchronized @Nullable Parcel take(boolean wantsMessages) {
    Parcel next = wantsMessages || Parcel.END.equals(parcels.peek()) ? parcels.poll() : null;
    if (next != null) {
      next.endWait(ledger);
    }
    return next;
  }

  void close() {
    List<Parcel> lost;
    synchronized (this) {
      closed = true;
      lost = List.copyOf(parcels);
      parcels.clear();
    }
    if (channel.remove(this) && !isBroadcast) {
      channel.forEach(other -> other.add(Parcel.END));
    }
    for (Parcel parcel : lost) {
      parcel.endWait(ledger);
      parcel.discard();
    }
  }
}
