package dev.gyre.engine.v8;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Addons;
import dev.gyre.engine.Args;
import dev.gyre.engine.DebugTarget;
import dev.gyre.engine.Engine;
import dev.gyre.engine.EngineOptions;
import dev.gyre.engine.Intrinsics;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.Ledger;
import dev.gyre.engine.Microtasks;
import dev.gyre.engine.NativeFunction;
import dev.gyre.engine.Probe;
import dev.gyre.engine.SourceLocation;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One program in a V8 isolate. */
final class V8Engine implements Engine {
  /** As in Node. */
  private static final long USUAL_STACK_BYTES = 984 << 10;

  /** So that Gyre's own frames, and its loading of built-ins, cost a program none of its depth. */
  private static final long OWN_STACK_BYTES = 160 << 10;

  final long world;
  final MemoryLimit memoryLimit;
  final Ledger ledger;
  final Host host;
  final Slots slots;
  final Wire wire;
  final JavaObjects javaObjects;
  final KeptValues keptValues;
  final Interruptions interruptions;
  final V8Microtasks microtasks;
  final V8Probe probe;
  final V8DebugTarget debugTarget = new V8DebugTarget(this);
  final Pins pins = new Pins();
  final Scripts scripts;

  private final V8Factory factory;
  private final V8Factory.Isolate isolate;
  private final EngineOptions options;
  final Tasks tasks;
  private final long id;
  private volatile @Nullable V8Addons addons;

  /** Counts entries to JavaScript, after any of which an address may be stale. */
  int epoch;

  /** How many calls from JavaScript are under way. */
  int depth;

  int liveCallbacks;
  boolean silenced;
  private boolean wasFull;
  boolean closed;

  V8Engine(V8Factory factory, V8Factory.Isolate isolate, Host host, EngineOptions options) {
    this.factory = factory;
    this.isolate = isolate;
    this.host = host;
    this.options = options;
    world = isolate.world();
    memoryLimit = new MemoryLimit(this, options.limits().totalBytes());
    ledger = memoryLimit.ledger;
    slots = new Slots(this);
    wire = new Wire(this);
    javaObjects = new JavaObjects(this);
    keptValues = new KeptValues(this);
    interruptions = new Interruptions(world);
    microtasks = new V8Microtasks(this);
    probe = new V8Probe(this);
    tasks = new Tasks(this, options.deterministic());
    id = Upcalls.register(this);
    long stackBytes = Math.min(options.limits().stackBytes(), ledger.limitBytes());
    int natives =
        (int)
            Request.ENTER.send(
                world,
                id,
                (stackBytes > 0 ? stackBytes : USUAL_STACK_BYTES) + OWN_STACK_BYTES,
                options.allowsEval() ? 1 : 0);
    try {
      scripts =
          new Scripts(
              this, new ProgramCode(factory.code, options.codeCache()), slots.takeArray(natives));
    } catch (RuntimeException | Error failure) {
      interruptions.end();
      leave(/* isClean= */ false);
      throw failure;
    }
  }

  /** Hears from C++: on this engine's thread, but for tasks and add-ons' threads. */
  long receive(int event, long a, long b) {
    if (event >= 0) {
      return answer(javaObjects.function(event), slots.read((int) a));
    }
    switch (event) {
      case Border.MICROTASK -> microtasks.run((int) a);
      case Border.HEAP_IS_FULL -> {
        wasFull = true;
        memoryLimit.strike();
      }
      case Border.RECOUNT -> memoryLimit.recount();
      case Border.RECLAIM -> {
        return memoryLimit.reclaim() ? Border.RETURNED : Border.NOTHING;
      }
      case Border.ADDON -> {
        return requireNonNull(addons).serve((int) a, b) ? Border.RETURNED : Border.NOTHING;
      }
      case Border.SAMPLE -> probe.takeSample();
      case Border.WAIT_TASK, Border.FINALIZER_TASK, Border.DELAYED_CHORE ->
          tasks.posted(event, a, Duration.ofNanos(1000 * b));
      default -> {
        return debugTarget.receive(event, a, b);
      }
    }
    return Border.NOTHING;
  }

  private int answer(NativeFunction function, V8Args args) {
    depth++;
    try {
      microtasks.catchUp();
      Object result = function.call(args);
      long readBytes = args.settle();
      if (result == null) {
        return Border.NOTHING;
      }
      wire.start().putResult(result, readBytes);
      return Border.RETURNED;
    } catch (RuntimeException | StackOverflowError thrown) {
      args.releaseTaken();
      wire.start().put(thrown);
      return Border.THREW;
    } finally {
      depth--;
    }
  }

  /** Throws in Java what ended a call into JavaScript, if anything did. */
  void check(long outcome) {
    epoch++;
    if (outcome == Border.THREW) {
      throw new ScriptException(slots.read(3));
    } else if (outcome == Border.TERMINATED) {
      interruptions.strike();
      throw new IllegalStateException("V8 stopped a script for no reason that Java gave");
    }
  }

  @Override
  public JsFunction compileFunction(
      String name, String body, List<String> parameters, boolean strict) {
    return scripts.compileFunction(name, body, parameters, strict);
  }

  @Override
  public Object runScript(String name, String source) {
    return scripts.helper("runScript").evaluate(name, source).value(0);
  }

  @Override
  public Object intrinsics(Intrinsics group) {
    return scripts.intrinsics(group);
  }

  @Override
  public Addons openAddons(Addons.Host loop, Object hooks) {
    V8Addons opened = new V8Addons(this, loop, hooks, options.deterministic());
    addons = opened;
    return opened;
  }

  @Override
  public Microtasks microtasks() {
    return microtasks;
  }

  @Override
  public Probe probe() {
    return probe.used();
  }

  @Override
  public Ledger ledger() {
    return ledger;
  }

  @Override
  public DebugTarget debugTarget() {
    return debugTarget;
  }

  @Override
  public @Nullable SourceLocation locate(Object exceptionOrError) {
    if (exceptionOrError instanceof ScriptException thrown) {
      return V8Probe.isProgramFile(thrown.place.file()) ? thrown.place : locate(thrown.value);
    } else if (exceptionOrError instanceof Throwable) {
      return null;
    }
    Args found = scripts.helper("locate").evaluate(exceptionOrError);
    return found.isNullish(0) ? null : ScriptException.toLocation(found.array(0));
  }

  @Override
  public @Nullable SourceLocation caller() {
    return probe.used().caller();
  }

  @Override
  public <T extends @Nullable Object> T scoped(Supplier<T> work) {
    return keptValues.scoped(work);
  }

  @Override
  public Object keep(Object value) {
    keptValues.noteHandedOut();
    return value instanceof Reference reference ? keptValues.keepForGood(reference) : value;
  }

  @Override
  public void collectGarbage() {
    keptValues.releaseUnreachable();
    Request.COLLECT_GARBAGE.send(world, 0);
    javaObjects.forgetDead();
    tasks.postHeldFinalizers();
    V8Addons opened = addons;
    if (opened != null) {
      opened.postHeldFinalizers();
    }
  }

  @Override
  public int liveHandles() {
    return liveCallbacks + pins.count();
  }

  @Override
  public void interrupt(Error reason) {
    interruptions.add(reason);
  }

  @Override
  public void withdraw(Error reason) {
    interruptions.withdraw(reason);
  }

  @Override
  public void silence() {
    if (!silenced) {
      interruptions.end();
      silenced = true;
      if (!wasFull) {
        scripts.saveCode();
      }
    }
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    silence();
    leave(/* isClean= */ true);
  }

  private void leave(boolean isClean) {
    closed = true;
    memoryLimit.end();
    probe.end();
    debugTarget.end();
    Upcalls.forget(id);
    Request.LEAVE.send(world, 0);
    pins.abandon();
    factory.giveBack(isolate, options, tasks.finish() && isClean && !debugTarget.wasUsed());
  }
}
