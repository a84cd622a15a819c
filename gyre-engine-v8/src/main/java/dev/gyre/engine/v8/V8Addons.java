package dev.gyre.engine.v8;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Addons;
import dev.gyre.engine.Args;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Brings what the C++ of Node-API needs to the loop. Its objects go by their addresses. */
final class V8Addons implements Addons {
  /** In the order of {@code napi/runtime.h}. */
  private enum Need {
    QUEUE_WORK,
    CANCEL_WORK,
    OPEN_CHANNEL,
    SEND,
    REF,
    UNREF,
    CLOSE_CHANNEL,
    FINALIZE
  }

  private static final List<Need> NEEDS = List.of(Need.values());

  // The steps of the ending, as in napi/ending.cc.
  private static final int STOP = 0;
  private static final int RUN_HOOKS = 1;
  private static final int FINALIZE = 2;
  private static final int FORGET = 3;

  /** An add-on may answer a cancellation with more work, but not for ever. */
  private static final int MOST_ROUNDS = 64;

  private final V8Engine engine;
  private final Host host;
  private final Map<String, Object> functions;
  private final V8Function completeWork;
  private final V8Function step;
  private final V8Function runFinalizers;
  private final V8Function advanceEnding;
  private final Map<Long, AddonWork> unfinished = new LinkedHashMap<>();
  private final Map<Long, Channel> channels = new ConcurrentHashMap<>();
  private final AtomicBoolean holdsFinalizers = new AtomicBoolean();
  private final boolean deterministic;

  V8Addons(V8Engine engine, Host host, Object hooks, boolean deterministic) {
    this.engine = engine;
    this.host = host;
    this.deterministic = deterministic;
    Args natives = engine.scripts.helper("openAddons").evaluate(hooks).array(0);
    functions =
        Map.of(
            "load",
            natives.value(0),
            "isExternal",
            natives.value(1),
            "isBorrowed",
            natives.value(2));
    completeWork = (V8Function) natives.function(3);
    step = (V8Function) natives.function(4);
    runFinalizers = (V8Function) natives.function(5);
    advanceEnding = (V8Function) natives.function(6);
  }

  /** Sends and finalizers are asked for on any thread, and the rest on the engine's. */
  boolean serve(int need, long address) {
    Need asked = NEEDS.get(need);
    if (engine.silenced && asked != Need.QUEUE_WORK) {
      return false; // The loop closes its own handles.
    }
    switch (asked) {
      case QUEUE_WORK -> queue(address);
      case CANCEL_WORK -> {
        return requireNonNull(unfinished.get(address)).cancel();
      }
      case OPEN_CHANNEL ->
          channels.put(address, host.openChannel(() -> step.call((double) address)));
      case SEND -> channel(address).send();
      case REF -> channel(address).setKeepsAlive(true);
      case UNREF -> channel(address).setKeepsAlive(false);
      case CLOSE_CHANNEL -> requireNonNull(channels.remove(address)).close();
      case FINALIZE -> {
        holdsFinalizers.set(true);
        if (!deterministic) {
          postHeldFinalizers();
        }
      }
    }
    return true;
  }

  private Channel channel(long address) {
    return requireNonNull(channels.get(address));
  }

  private void queue(long address) {
    AddonWork work = new AddonWork(address);
    unfinished.put(address, work);
    if (!engine.silenced) {
      engine.microtasks.catchUp();
      work.submit(
          host,
          wasCancelled -> {
            if (unfinished.remove(address, work)) {
              completeWork.call((double) address, wasCancelled);
            }
          });
    }
  }

  void postHeldFinalizers() {
    if (holdsFinalizers.getAndSet(false)) {
      engine.host.post(runFinalizers);
    }
  }

  @Override
  public Object functions() {
    return functions;
  }

  @Override
  public void stop() {
    advanceEnding.ask(STOP);
  }

  @Override
  public void cleanUp() {
    unfinished.values().forEach(AddonWork::withdraw);
    for (int ending : new int[] {RUN_HOOKS, FINALIZE, FORGET}) {
      finishWork();
      advanceEnding.ask(ending, engine.pins.count() > 0);
    }
  }

  /** The loop turns no more, so work that a hook or finalizer queues is done on this thread. */
  private void finishWork() {
    for (int round = 0; round < MOST_ROUNDS && !unfinished.isEmpty(); round++) {
      for (AddonWork work : new ArrayList<>(unfinished.values())) {
        work.run();
        unfinished.remove(work.address);
        completeWork.ask((double) work.address, work.wasWithdrawn());
      }
    }
  }
}
