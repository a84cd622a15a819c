package dev.gyre.node.runtime;

import dev.gyre.node.engine.Engine;
import dev.gyre.node.engine.JsFunction;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Passes the engine's promise jobs to the loop, and reports unhandled rejections in the drain. */
final class Rejections implements Engine.Host {
  private final NodeInstance node;
  private final Map<Object, Object> reasonsByPromise = new LinkedHashMap<>();
  private final ArrayDeque<Object> handledLate = new ArrayDeque<>();
  private boolean reportQueued;
  private @Nullable JsFunction onUnhandled;
  private @Nullable JsFunction onHandledLate;
  private @Nullable JsFunction onSettledAgain;

  Rejections(NodeInstance node) {
    this.node = node;
  }

  void reportTo(JsFunction onUnhandled, JsFunction onHandledLate, JsFunction onSettledAgain) {
    this.onSettledAgain = onSettledAgain;
    this.onUnhandled = onUnhandled;
    this.onHandledLate = onHandledLate;
  }

  @Override
  public void queueMicrotask(Runnable job) {
    node.loop().queueMicrotask(job);
  }

  @Override
  public void promiseRejected(Object promise, Object reason) {
    reasonsByPromise.put(promise, reason);
    queueReport();
  }

  @Override
  public void rejectionHandled(Object promise) {
    if (reasonsByPromise.remove(promise) == null) {
      handledLate.add(promise);
      queueReport();
    }
  }

  @Override
  public void settledAgain(String how, Object promise, Object value) {
    Objects.requireNonNull(onSettledAgain).call(how, promise, value);
  }

  private void queueReport() {
    if (!reportQueued) {
      reportQueued = true;
      node.control().queueRejectionReport(this::report);
    }
  }

  private void report() {
    reportQueued = false;
    while (!handledLate.isEmpty()) {
      Objects.requireNonNull(onHandledLate).call(handledLate.remove());
    }
    // A listener may reject more promises, which wait for the next report, or handle later ones.
    for (Object promise : List.copyOf(reasonsByPromise.keySet())) {
      Object reason = reasonsByPromise.remove(promise);
      if (reason != null) {
        Objects.requireNonNull(onUnhandled).call(promise, reason);
      }
    }
  }
}
