package dev.gyre.linux;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gyre.loop.Signal;
import dev.gyre.loop.spi.JvmSignals;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/**
 * The signals of a JVM that runs nothing but one program, treated as Node treats them: none stays
 * ignored, each can be heard, and one that ends the process first puts the terminal back.
 */
public final class ProcessSignals {
  private static final CFunction SIGNAL = CFunction.returningLong("signal");
  private static final CFunction SIGACTION = CFunction.returningInt("sigaction");
  private static final CFunction RAISE = CFunction.returningInt("raise");
  private static final CFunction KILL = CFunction.returningInt("kill");
  private static final long SIG_DFL = 0;
  private static final long SIG_IGN = 1;
  private static final int SIGACTION_BYTES = 256;

  private static final Set<Signal> ENDING =
      EnumSet.of(
          Signal.SIGHUP,
          Signal.SIGINT,
          Signal.SIGQUIT,
          Signal.SIGTERM,
          Signal.SIGUSR1,
          Signal.SIGUSR2,
          Signal.SIGALRM);

  private static final Map<Signal, Runnable> listeners = new EnumMap<>(Signal.class);

  /** For each ending signal that is caught now, how to stop catching it. */
  private static final Map<Signal, Runnable> caught = new EnumMap<>(Signal.class);

  private static boolean isReset;
  private static volatile boolean isClaimed;
  private static long quitHandler;

  private ProcessSignals() {}

  /** Makes no native call. {@link #reset} should follow soon, on any thread. */
  public static void claim() {
    isClaimed = true;
    JvmSignals.routeThrough(ProcessSignals::handle);
  }

  /** Once claimed, gives the default effect to SIGQUIT and to signals that were left ignored. */
  public static synchronized void reset() {
    if (!isClaimed || isReset) {
      return;
    }
    isReset = true;
    SIGNAL.call(Signal.SIGQUIT.number(), SIG_DFL);
    for (Signal signal : Signal.values()) {
      // These two are to fail a write, not end the process.
      if (signal != Signal.SIGPIPE && signal != Signal.SIGXFSZ && handlerOf(signal) == SIG_IGN) {
        SIGNAL.call(signal.number(), SIG_DFL);
      }
    }
  }

  /** Ending signals are caught only while there is a need: a caught one takes effect later. */
  static synchronized void terminalModeChanged() {
    if (isClaimed) {
      reset();
      ENDING.forEach(ProcessSignals::catchIfNeeded);
    }
  }

  /** For a process that is about to end without running its shutdown hooks. */
  public static void restoreTerminals() {
    TerminalControl.restoreAll();
  }

  static void die(int signal) {
    // In the background, changing the terminal would otherwise stop the process.
    SIGNAL.call(Signal.SIGTTOU.number(), SIG_IGN);
    TerminalControl.restoreAll();
    SIGNAL.call(signal, SIG_DFL);
    RAISE.callOrThrow(signal);
    // Only one of the JVM's threads leaves SIGQUIT unblocked.
    KILL.callOrThrow(ProcessHandle.current().pid(), signal);
  }

  private static synchronized Runnable handle(Signal signal, Runnable listener) {
    reset();
    if (!ENDING.contains(signal)) {
      return JvmSignals.handleInJvm(signal, listener);
    }
    Runnable previous = listeners.put(signal, listener);
    catchIfNeeded(signal);
    return () -> {
      synchronized (ProcessSignals.class) {
        listeners.compute(signal, (same, ours) -> previous);
        catchIfNeeded(signal);
      }
    };
  }

  private static void catchIfNeeded(Signal signal) {
    if (!listeners.containsKey(signal)) {
      Runnable release = caught.remove(signal);
      if (release != null) {
        release.run();
      }
      // Any handler that is left is the JVM's, which runs the shutdown hooks if it ends the
      // process.
      if (!TerminalControl.isAnyRaw() || handlerOf(signal) != SIG_DFL) {
        return;
      }
    }
    caught.computeIfAbsent(signal, ProcessSignals::startCatching);
  }

  private static Runnable startCatching(Signal signal) {
    if (signal != Signal.SIGQUIT) {
      return JvmSignals.handleInJvm(signal, () -> arrived(signal));
    }
    if (quitHandler == 0) {
      quitHandler = SignalRelay.start(() -> arrived(signal));
    }
    SIGNAL.call(signal.number(), quitHandler);
    return () -> SIGNAL.call(signal.number(), SIG_DFL);
  }

  private static void arrived(Signal signal) {
    Runnable action;
    synchronized (ProcessSignals.class) {
      action = listeners.getOrDefault(signal, () -> die(signal.number()));
    }
    action.run();
  }

  private static long handlerOf(Signal signal) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment action = arena.allocate(SIGACTION_BYTES, Long.BYTES);
      SIGACTION.callOrThrow(signal.number(), 0, action.address());
      return action.get(JAVA_LONG, 0);
    }
  }
}
