package dev.gyre.node.binding.worker;

import dev.gyre.engine.JsFunction;
import dev.gyre.loop.AsyncHandle;
import dev.gyre.node.runtime.NodeInstance;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An inbox while it belongs to a loop, which delivers its messages in poll. */
final class Port {
  /**
   * One wake-up delivers what was waiting, or this many, so that a flood cannot starve the loop.
   */
  private static final int LEAST_BATCH = 1000;

  private final NodeInstance node;
  private final Inbox inbox;
  private final JsFunction onParcel;
  private final Consumer<Port> onClosed;
  private final boolean messagesAreTasks;
  final AsyncHandle handle;
  private boolean receiving;

  Port(NodeInstance node, Inbox inbox, JsFunction onParcel, Consumer<Port> onClosed) {
    this.node = node;
    this.inbox = inbox;
    this.onParcel = onParcel;
    this.onClosed = onClosed;
    this.messagesAreTasks = node.loop().profile().messagesAreTasks();
    this.handle = node.loop().onWake(this::deliverBatch);
    handle.unref();
    inbox.setOwner(this::schedule);
    scheduleWaiting();
  }

  /** The browser profile has no workers, so there the sender is on this thread. */
  private void schedule() {
    if (messagesAreTasks) {
      node.control().postTask(this::deliverNext);
    } else {
      handle.send();
    }
  }

  private void scheduleWaiting() {
    for (int waiting = inbox.size(); waiting > 0; waiting--) {
      schedule();
    }
  }

  private void deliverBatch() {
    for (int left = Math.max(inbox.size(), LEAST_BATCH); left > 0; left--) {
      if (!deliverNext()) {
        return;
      }
      node.control().drain();
    }
    handle.send();
  }

  /** Returns whether there was a message. */
  boolean deliverNext() {
    Parcel parcel = take(receiving);
    if (parcel != null) {
      onParcel.call(parcel.toJs());
    }
    return parcel != null;
  }

  @Nullable Parcel take(boolean wantsMessages) {
    Parcel parcel = handle.isClosing() ? null : inbox.take(wantsMessages);
    if (Parcel.END.equals(parcel)) {
      close();
      return null;
    }
    return parcel;
  }

  boolean send(Parcel parcel) {
    if (handle.isClosing()) {
      parcel.discard();
      return true;
    }
    return inbox.send(parcel);
  }

  void setReceiving(boolean receiving) {
    this.receiving = receiving;
    if (receiving) {
      scheduleWaiting();
    }
  }

  void close() {
    if (!handle.isClosing()) {
      release().close();
    }
  }

  /** Leaves the loop, with the channel still open. */
  Inbox release() {
    inbox.setOwner(null);
    handle.close(() -> onClosed.accept(this));
    return inbox;
  }
}
