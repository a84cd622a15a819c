package dev.gyre.sim;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LaneTracer;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.PollReason;
import dev.gyre.sim.internal.backend.Cluster;
import dev.gyre.sim.internal.backend.Watcher;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows a test's loops: checks its invariants, knows where handles were made, and traces. */
final class Onlooker implements Watcher, LoopObserver {
  private static final int MOST_HANDLES_NAMED = 20;

  private final boolean knowsPlaces;
  private final Map<String, EventLoop> loops = new LinkedHashMap<>();
  private final Map<Handle, String> places = new WeakHashMap<>();
  private final List<Runnable> invariants = new ArrayList<>();
  private final Thread testsThread = Thread.currentThread();
  private LaneTracer.@Nullable Recording trace;

  /** Knowing places takes a walk of the stack for each handle. */
  Onlooker(boolean knowsPlaces) {
    this.knowsPlaces = knowsPlaces;
  }

  static Optional<LaneTracer> findTracer() {
    return ServiceLoader.load(LaneTracer.class, LaneTracer.class.getClassLoader()).findFirst();
  }

  void addInvariant(Runnable check) {
    check.run();
    invariants.add(check);
  }

  void traceTo(Path page) {
    if (trace != null) {
      throw new IllegalStateException("The simulation is being traced already");
    }
    trace =
        findTracer()
            .orElseThrow(
                () -> new IllegalStateException("A trace needs the dependency dev.gyre:gyre-trace"))
            .start(page);
    loops.forEach(trace::add);
  }

  void finishTrace(@Nullable String failure) {
    LaneTracer.Recording started = trace;
    trace = null;
    if (started != null) {
      started.finish(failure);
    }
  }

  @Override
  public void loopOpened(String name, EventLoop loop) {
    if (trace != null) {
      trace.add(name, loop);
    }
    if (Thread.currentThread().equals(testsThread)) {
      loops.put(name, loop);
      if (knowsPlaces || name.equals(Cluster.HOME)) {
        LoopControl.of(loop).addObserver(this);
      }
    }
  }

  @Override
  public void crashed(String host) {
    loops.remove(host);
  }

  @Override
  public void happened(String host, String what) {
    if (trace != null) {
      trace.print(host, host + " " + what, /* isFault= */ true);
    }
  }

  @Override
  public void noted(String host, String text) {
    if (trace != null) {
      trace.print(host, text, /* isFault= */ false);
    }
  }

  @Override
  public void turnEnded() {
    invariants.forEach(Runnable::run);
  }

  /** The backend tells of no turn that the test runs by itself. */
  @Override
  public void pollStarted(long timeoutMillis, PollReason reason) {
    if (reason != PollReason.NO_WAIT_MODE) {
      turnEnded();
    }
  }

  @Override
  public boolean followsJobs() {
    return false;
  }

  @Override
  public void scheduled(CallbackQueue queue, Object source) {
    if (knowsPlaces && source instanceof Handle handle && !places.containsKey(handle)) {
      places.put(
          handle,
          new JavaLocator()
              .locate().stack().stream()
                  .findFirst()
                  .map(frame -> ", made at " + frame.place())
                  .orElse(""));
    }
  }

  @Override
  public String describeWait() {
    return loops.entrySet().stream()
        .flatMap(
            loop ->
                LoopControl.of(loop.getValue()).holdingHandles().stream()
                    .map(handle -> describe(loop.getKey(), handle)))
        .limit(MOST_HANDLES_NAMED)
        .collect(Collectors.joining());
  }

  private String describe(String host, Handle handle) {
    return "\n  "
        + (loops.size() > 1 ? host + ": " : "")
        + (LoopControl.kindOf(handle) + " " + LoopControl.placeOf(handle)).strip()
        + places.getOrDefault(handle, "");
  }
}
