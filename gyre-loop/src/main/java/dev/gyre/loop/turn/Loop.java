package dev.gyre.loop.turn;

import dev.gyre.loop.Handle;
import dev.gyre.loop.Profile;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.drain.Completions;
import dev.gyre.loop.drain.Dispatcher;
import dev.gyre.loop.handles.Handles;
import dev.gyre.loop.handles.Owner;
import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.Network;
import dev.gyre.loop.spi.Phase;
import dev.gyre.loop.spi.PollReason;
import dev.gyre.loop.timers.Clock;
import dev.gyre.loop.timers.TimerPhase;
import dev.gyre.loop.timers.Timers;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The loop itself: its six phases, when it may sleep, and when it ends. */
public final class Loop {
  private static final int PENDING_PASSES_AFTER_POLL = 8;

  public final Backend backend;
  public final Profile profile;
  public final Owner owner = new Owner();
  public final Clock clock;
  public final Dispatcher dispatcher;
  public final Handles handles;
  public final Mailbox mailbox;
  public final Completions completions;
  private final Map<Class<?>, Object> shared = new HashMap<>();

  public final TimerPhase timerPhase;
  final PhaseHandles idle = new PhaseHandles();
  final PhaseHandles prepare = new PhaseHandles();
  final PhaseHandles check = new PhaseHandles();
  private final ArrayDeque<Runnable> pending = new ArrayDeque<>();

  public final Timers timers;
  final Immediates immediates;

  private int activeRequests;
  private boolean stopRequested;

  Loop(Backend backend, Profile profile) {
    this.backend = backend;
    this.profile = profile;
    this.clock = new Clock(backend);
    this.dispatcher = new Dispatcher();
    this.handles = new Handles(owner, dispatcher);
    this.completions = new Completions(dispatcher);
    this.mailbox = new Mailbox(backend, dispatcher);
    this.timerPhase = new TimerPhase(clock, handles, profile);
    this.immediates = new Immediates(owner, dispatcher, profile);
    this.timers = Timers.of(profile, timerPhase);
    // The empty immediate brings a check phase, whose drain runs what the error left behind.
    dispatcher.afterUncaught = immediates::addEmpty;
  }

  public boolean run(RunMode mode, boolean drainFirst) {
    owner.beginRun();
    try {
      if (drainFirst) {
        dispatcher.drain();
      }
      return runTurns(mode);
    } finally {
      stopRequested = false;
      backend.runEnded();
      enter(Phase.MAIN);
      owner.endRun();
    }
  }

  private boolean runTurns(RunMode mode) {
    boolean alive = isAlive();
    if (alive && mode == RunMode.DEFAULT && !stopRequested && profile.timersEndTheTurn()) {
      runTimers(); // The first turn follows even if these leave nothing alive.
    }
    while (alive && !stopRequested) {
      if (dispatcher.observer != null) {
        dispatcher.observer.turnStarted();
      }
      if (profile.timersEndTheTurn()) {
        turn(mode);
      } else {
        turnOfNode10(mode);
      }
      alive = isAlive();
      if (mode != RunMode.DEFAULT) {
        break;
      }
    }
    return alive;
  }

  private void turn(RunMode mode) {
    boolean ranPending = runPending();
    runIdleAndPrepare();
    poll(mode, ranPending);
    for (int pass = 0; pass < PENDING_PASSES_AFTER_POLL && !pending.isEmpty(); pass++) {
      runPending();
    }
    runCheck();
    runClose();
    runTimers();
  }

  private void turnOfNode10(RunMode mode) {
    runTimers();
    boolean ranPending = runPending();
    runIdleAndPrepare();
    poll(mode, ranPending);
    runCheck();
    runClose();
    if (mode == RunMode.ONCE) {
      runTimers(); // Poll may have slept for a timer, and "once" promises progress.
    }
  }

  private void runTimers() {
    enter(Phase.TIMERS);
    timerPhase.run();
  }

  private boolean runPending() {
    enter(Phase.PENDING);
    int waiting = pending.size();
    for (int i = 0; i < waiting; i++) {
      pending.remove().run();
    }
    return waiting > 0;
  }

  private void runIdleAndPrepare() {
    enter(Phase.IDLE);
    idle.run();
    enter(Phase.PREPARE);
    prepare.run();
  }

  /** The only place where the loop sleeps. It always happens, and never runs a timer. */
  private void poll(RunMode mode, boolean ranPending) {
    enter(Phase.POLL);
    PollReason reason = pollReason(mode, ranPending);
    long timeoutMillis = timeoutFor(reason);
    if (dispatcher.observer != null) {
      dispatcher.observer.pollStarted(timeoutMillis, reason);
    }
    clock.expire();
    backend.poll(timeoutMillis, mailbox);
  }

  /** How long a poll would wait if it came now. */
  public long millisToSleep() {
    return timeoutFor(pollReason(RunMode.DEFAULT, /* ranPending= */ false));
  }

  private long timeoutFor(PollReason reason) {
    return switch (reason) {
      case NO_TIMER -> Backend.FOREVER;
      case NEAREST_TIMER -> timerPhase.millisToNearest();
      default -> 0;
    };
  }

  private PollReason pollReason(RunMode mode, boolean ranPending) {
    if (mode == RunMode.NO_WAIT) {
      return PollReason.NO_WAIT_MODE;
    } else if (stopRequested) {
      return PollReason.STOP_REQUESTED;
    } else if (immediates.holdLoop()) {
      return PollReason.IMMEDIATE_QUEUED;
    } else if (!idle.isEmpty()) {
      return PollReason.IDLE_HANDLE_ACTIVE;
    } else if (!pending.isEmpty() || (ranPending && mode == RunMode.ONCE)) {
      return PollReason.CALLBACKS_PENDING;
    } else if (handles.anyClosing()) {
      return PollReason.HANDLE_CLOSING;
    } else if (!handles.holdLoop() && activeRequests == 0) {
      return PollReason.NOTHING_ACTIVE;
    }
    return timerPhase.isEmpty() ? PollReason.NO_TIMER : PollReason.NEAREST_TIMER;
  }

  private void runCheck() {
    enter(Phase.CHECK);
    check.run();
    immediates.run();
  }

  private void runClose() {
    enter(Phase.CLOSE);
    handles.finishClosing();
  }

  private void enter(Phase phase) {
    LoopObserver observer = dispatcher.observer;
    if (observer != null) {
      observer.phaseEntered(phase);
    }
  }

  boolean isAlive() {
    return immediates.holdLoop()
        || handles.holdLoop()
        || activeRequests > 0
        || handles.anyClosing()
        || !pending.isEmpty()
        || mailbox.hasTasks();
  }

  void stop() {
    stopRequested = true;
  }

  /** Holds a completion that is known already, so that it is not called back inside its request. */
  public void defer(Runnable completion) {
    pending.add(completion);
  }

  /** The backend's sockets, for a public method that opens one. */
  public Network network(String method) {
    owner.checkOpen(method);
    return backend.network();
  }

  /** As {@link #network}, to take over a descriptor that a file request may have opened. */
  public Network adopting(int descriptor) {
    Network network = network("open");
    backend.files().disown(descriptor);
    return network;
  }

  /** The loop's one instance of something that its handles share. */
  public <T> T shared(Class<T> type, Supplier<T> maker) {
    return type.cast(shared.computeIfAbsent(type, absent -> maker.get()));
  }

  public void requestStarted() {
    activeRequests++;
  }

  boolean hasRequests() {
    return activeRequests > 0;
  }

  public void requestFinished() {
    activeRequests--;
  }

  /** Returns what is still running on the pool. */
  List<String> close(Duration patience) {
    if (!owner.beginClose()) {
      return List.of();
    }
    try {
      return new Shutdown(this, patience).run();
    } finally {
      handles.open().forEach(Handle::close); // Only a callback that threw leaves any.
      mailbox.close();
      owner.endClose();
      backend.close();
    }
  }
}
