package dev.gyre.loop.processes;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Signal;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.JvmSignals;
import dev.gyre.loop.turn.Loop;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A process has one handler for each signal, which every loop in it must share. */
public final class SignalWatches {
  private record Watch(List<SignalHandleImpl> handles, Runnable restore) {}

  private static final Map<Signal, Watch> WATCHES = new EnumMap<>(Signal.class);

  private SignalWatches() {}

  static synchronized void add(Signal signal, SignalHandleImpl handle) {
    WATCHES.computeIfAbsent(signal, SignalWatches::start).handles.add(handle);
  }

  public static void send(Loop loop, Signal signal, long pid) {
    loop.owner.checkOpen("sendTo");
    if (pid != (int) pid) {
      throw new SystemException(ErrorCode.ESRCH, "kill");
    }
    // The loop that signals itself must not sleep, or end, before the JVM has passed the signal on.
    if (pid != ProcessHandle.current().pid() || !deliver(signal)) {
      loop.backend.processes().kill(pid, signal.number());
    }
  }

  private static Watch start(Signal signal) {
    return new Watch(new ArrayList<>(), JvmSignals.handle(signal, () -> deliver(signal)));
  }

  static synchronized void remove(Signal signal, SignalHandleImpl handle) {
    Watch watch = WATCHES.get(signal);
    if (watch != null && watch.handles.remove(handle) && watch.handles.isEmpty()) {
      WATCHES.remove(signal);
      watch.restore.run();
    }
  }

  /** Returns whether anyone watches the signal. */
  static synchronized boolean deliver(Signal signal) {
    Watch watch = WATCHES.get(signal);
    if (watch != null) {
      watch.handles.forEach(SignalHandleImpl::arrived);
    }
    return watch != null;
  }
}
