package dev.gyre.loop.handles;

import dev.gyre.loop.Handle;
import dev.gyre.loop.drain.Dispatcher;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop's handles: which are open, how many keep it alive, and the close phase. */
public final class Handles {
  public final Owner owner;
  public final Dispatcher dispatcher;

  /** How many handles are both active and referenced. */
  int holdingLoop;

  private @Nullable HandleImpl newestOpen;
  private final ArrayDeque<HandleImpl> closed = new ArrayDeque<>();
  private final ArrayDeque<HandleImpl> finishing = new ArrayDeque<>();

  public Handles(Owner owner, Dispatcher dispatcher) {
    this.owner = owner;
    this.dispatcher = dispatcher;
  }

  public boolean holdLoop() {
    return holdingLoop > 0;
  }

  public boolean anyClosing() {
    return !closed.isEmpty() || !finishing.isEmpty();
  }

  void opened(HandleImpl handle) {
    handle.previousOpen = newestOpen;
    if (newestOpen != null) {
      newestOpen.nextOpen = handle;
    }
    newestOpen = handle;
  }

  void closing(HandleImpl handle) {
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
  public void finishClosing() {
    while (!closed.isEmpty()) {
      finishing.add(closed.removeLast());
    }
    for (HandleImpl handle = finishing.peek(); handle != null; handle = finishing.peek()) {
      handle.cancelRequests();
      if (handle.closeListenersLeft() <= 1) {
        finishing.remove();
      }
      handle.callNextCloseListener();
    }
  }

  /** The open handles, oldest first. */
  public List<Handle> open() {
    List<Handle> open = new ArrayList<>();
    for (HandleImpl handle = newestOpen; handle != null; handle = handle.previousOpen) {
      open.add(handle);
    }
    Collections.reverse(open);
    return open;
  }

  public void closeAll() {
    do {
      open().forEach(Handle::close);
      finishClosing();
    } while (newestOpen != null || anyClosing());
  }
}
