package dev.gyre.loop;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop's handles: which are open, how many keep it alive, and the close phase. */
final class Handles {
  /** How many handles are both active and referenced. */
  int holdingLoop;

  private @Nullable Handle newestOpen;
  private final ArrayDeque<Handle> closed = new ArrayDeque<>();
  private final ArrayDeque<Handle> finishing = new ArrayDeque<>();

  boolean holdLoop() {
    return holdingLoop > 0;
  }

  boolean anyClosing() {
    return !closed.isEmpty() || !finishing.isEmpty();
  }

  void opened(Handle handle) {
    handle.previousOpen = newestOpen;
    if (newestOpen != null) {
      newestOpen.nextOpen = handle;
    }
    newestOpen = handle;
  }

  void closing(Handle handle) {
    if (handle.previousOpen != null) {
      handle.previousOpen.nextOpen = handle.nextOpen;
    }
    if (handle.nextOpen != null) {
      handle.nextOpen.previousOpen = handle.previousOpen;
    } else if (handle.equals(newestOpen)) {
      newestOpen = handle.previousOpen;
    }
    handle.previousOpen = null;
    handle.nextOpen = null;
    closed.add(handle);
  }

  /** The close phase: the handles closed so far, last first. One closed meanwhile waits a turn. */
  void finishClosing() {
    while (!closed.isEmpty()) {
      finishing.add(closed.removeLast());
    }
    for (Handle handle = finishing.peek(); handle != null; handle = finishing.peek()) {
      handle.cancelRequests();
      finishing.remove();
      handle.callCloseCallback();
    }
  }

  /** The open handles, oldest first. */
  List<Handle> open() {
    List<Handle> open = new ArrayList<>();
    for (Handle handle = newestOpen; handle != null; handle = handle.previousOpen) {
      open.add(handle);
    }
    Collections.reverse(open);
    return open;
  }

  void closeAll() {
    do {
      open().forEach(Handle::close);
      finishClosing();
    } while (newestOpen != null || anyClosing());
  }
}
