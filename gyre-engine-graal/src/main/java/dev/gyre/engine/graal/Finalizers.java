package dev.gyre.engine.graal;

import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.JobCallback;
import com.oracle.truffle.js.runtime.builtins.FinalizationRecord;
import com.oracle.truffle.js.runtime.builtins.JSFinalizationRegistryObject;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;

/** Knows a world's {@code FinalizationRegistry}s, and runs their callbacks as work of the loop. */
final class Finalizers extends ArrayDeque<WeakReference<JSFinalizationRegistryObject>> {
  private final GraalEngine engine;
  private final boolean deterministic;

  /** One queue for all registries, so that asking after every callback costs one read. */
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

  private boolean posted;

  Finalizers(GraalEngine engine, boolean deterministic) {
    this.engine = engine;
    this.deterministic = deterministic;
    GraalInternals.replaceRegistries(engine.agent, this);
  }

  /** Called by GraalJS for each new registry. */
  @Override
  public boolean add(WeakReference<JSFinalizationRegistryObject> reference) {
    JSFinalizationRegistryObject registry = reference.get();
    if (registry == null) {
      return false;
    }
    GraalInternals.replaceCollected(registry, collected);
    return super.add(new WeakReference<>(registry, collected));
  }

  void postIfDue() {
    while (collected.poll() != null) {
      if (!deterministic) {
        post();
      }
    }
  }

  void post() {
    if (!posted) {
      posted = true;
      engine.host.post(this::runAll);
    }
  }

  private void runAll() {
    posted = false;
    removeIf(reference -> reference.refersTo(null));
    try {
      for (WeakReference<JSFinalizationRegistryObject> reference : List.copyOf(this)) {
        JSFinalizationRegistryObject registry = reference.get();
        if (registry != null) {
          run(registry);
        }
      }
    } catch (RuntimeException thrownByCallback) {
      post();
      throw thrownByCallback;
    }
  }

  /** A cell stays in its registry until its turn, since an earlier callback may unregister it. */
  private void run(JSFinalizationRegistryObject registry) {
    List<FinalizationRecord> cells = registry.getCells();
    moveCollectedToEnd(cells);
    for (int i = cells.size() - 1; i >= 0 && !engine.silenced; i = Math.min(i, cells.size()) - 1) {
      if (isCollected(cells.get(i))) {
        call(registry.getCleanupCallback(), cells.remove(i).getHeldValue());
      }
    }
  }

  /** Removing from anywhere else would take quadratic time. */
  private static void moveCollectedToEnd(List<FinalizationRecord> cells) {
    int living = 0;
    for (int i = 0; i < cells.size(); i++) {
      if (!isCollected(cells.get(i))) {
        Collections.swap(cells, i, living++);
      }
    }
  }

  private static boolean isCollected(FinalizationRecord cell) {
    return cell.getWeakRefTarget().refersTo(null);
  }

  /** As in Node, a finalizer has no asynchronous context. */
  private void call(JobCallback cleanup, Object held) {
    AsyncContext outer = engine.agent.asyncContextSwap(AsyncContext.empty());
    try {
      JSRuntime.call(cleanup.callback(), Undefined.instance, new Object[] {held});
    } finally {
      engine.agent.asyncContextSwap(outer);
    }
  }
}
