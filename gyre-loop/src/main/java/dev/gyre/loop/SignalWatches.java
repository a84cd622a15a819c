package dev.gyre.loop;

import dev.gyre.loop.spi.JvmSignals;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A process has one handler for each signal, which every loop in it must share. */
final class SignalWatches {
  private record Watch(List<SignalHandle> handles, Runnable restore) {}

  private static final Map<Signal, Watch> WATCHES = new EnumMap<>(Signal.class);

  private SignalWatches() {}

  static synchronized void add(Signal signal, SignalHandle handle) {
    WATCHES.computeIfAbsent(signal, SignalWatches::start).handles.add(handle);
  }

  private static Watch start(Signal signal) {
    return new Watch(new ArrayList<>(), JvmSignals.handle(signal, () -> deliver(signal)));
  }

  static synchronized void remove(Signal signal, SignalHandle handle) {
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
      watch.handles.forEach(SignalHandle::arrived);
    }
    return watch != null;
  }
}
