package dev.gyre.engine.v8;

import dev.gyre.engine.Args;
import dev.gyre.engine.JsFunction;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The crossing from Java to JavaScript. */
final class V8Function implements JsFunction {
  private static final Object[] NO_ARGUMENTS = {};

  /** The function that the same call took before this one. */
  final @Nullable V8Function takenBefore;

  private final V8Engine engine;
  private final Reference function;
  private final boolean hasEnd;
  private final boolean runsOnce;
  private @Nullable List<Pins.Pin> pins;
  private long chargedBytes;
  private boolean released;

  /** A plain function, from a reference that is kept. */
  V8Function(V8Engine engine, Reference function) {
    this.engine = engine;
    this.function = function;
    hasEnd = false;
    runsOnce = false;
    takenBefore = null;
  }

  /** A callback or a listener. */
  V8Function(V8Engine engine, Reference given, boolean runsOnce, @Nullable V8Function takenBefore) {
    this.engine = engine;
    this.runsOnce = runsOnce;
    this.takenBefore = takenBefore;
    function =
        new Reference(Border.FUNCTION, (int) Request.KEEP.send(engine.world, given.ref, 1, 0));
    hasEnd = true;
    engine.liveCallbacks++;
  }

  @Nullable Reference value() {
    return released ? null : function;
  }

  /** Until it ends, if it has not. */
  void charge(long bytes) {
    if (!released) {
      engine.ledger.charge(bytes);
      chargedBytes = bytes;
    }
  }

  ByteBuffer pin(Reference buffer) {
    Pins.Pin pin = engine.pins.add(engine, buffer);
    if (pins == null) {
      pins = new ArrayList<>(2);
    }
    pins.add(pin);
    return pin.bytes();
  }

  @Override
  public void run() {
    call(NO_ARGUMENTS);
  }

  @Override
  public void call(@Nullable Object... arguments) {
    if (invoke(arguments, /* wantsResult= */ false)) {
      engine.microtasks.catchUp();
    }
  }

  @Override
  public Args evaluate(@Nullable Object... arguments) {
    return engine.slots.read(invoke(arguments, /* wantsResult= */ true) ? 1 : 0);
  }

  private boolean invoke(@Nullable Object[] arguments, boolean wantsResult) {
    if (engine.silenced || released) {
      return false;
    }
    return invokeAlways(arguments, wantsResult);
  }

  /** As {@link #evaluate}, even when silenced: for a function that runs no script. */
  Args ask(@Nullable Object... arguments) {
    invokeAlways(arguments, /* wantsResult= */ true);
    return engine.slots.read(1);
  }

  private boolean invokeAlways(@Nullable Object[] arguments, boolean wantsResult) {
    if (arguments.length > Border.MOST_ARGUMENTS) {
      throw new IllegalArgumentException("Pass so many arguments as a list");
    }
    Wire wire = engine.wire.start();
    for (Object argument : arguments) {
      wire.put(argument);
    }
    if (runsOnce) {
      end();
    }
    long outcome;
    try {
      outcome =
          Request.CALL.send(engine.world, function.ref, arguments.length, wantsResult ? 1 : 0);
    } finally {
      java.lang.ref.Reference.reachabilityFence(function);
    }
    if (runsOnce) {
      Request.RELEASE.send(engine.world, function.ref);
    }
    engine.check(outcome);
    return true;
  }

  @Override
  public void release() {
    if (hasEnd && !released && !engine.closed) {
      end();
      Request.RELEASE.send(engine.world, function.ref);
    }
  }

  private void end() {
    released = true;
    engine.liveCallbacks--;
    engine.ledger.refund(chargedBytes);
    if (pins != null) {
      for (Pins.Pin pin : pins) {
        engine.pins.remove(pin);
      }
      pins = null;
    }
  }
}
