package dev.gyre.loop.turn;

import java.util.ArrayDeque;

/** The started handles of the idle, prepare or check phase. */
final class PhaseHandles {
  private final ArrayDeque<PhaseHandleImpl> started = new ArrayDeque<>();
  private final ArrayDeque<PhaseHandleImpl> due = new ArrayDeque<>();

  boolean isEmpty() {
    return started.isEmpty() && due.isEmpty();
  }

  void add(PhaseHandleImpl handle) {
    started.addFirst(handle);
  }

  void remove(PhaseHandleImpl handle) {
    started.remove(handle);
    due.remove(handle);
  }

  /** Calls each handle started so far. One started meanwhile waits a turn. */
  void run() {
    while (!started.isEmpty()) {
      due.add(started.remove());
    }
    for (PhaseHandleImpl handle = due.poll(); handle != null; handle = due.poll()) {
      started.add(handle);
      handle.fire();
    }
  }
}
