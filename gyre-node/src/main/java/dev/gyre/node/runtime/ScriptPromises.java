package dev.gyre.node.runtime;

import dev.gyre.loop.spi.Rejections;
import dev.gyre.node.engine.Engine;
import dev.gyre.node.engine.JsFunction;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Passes the engine's promise jobs to the loop, and the loop's reports of rejections back. */
final class ScriptPromises implements Engine.Host, Rejections.Listener<Object, Object> {
  private final NodeInstance node;
  private final Rejections<Object, Object> rejections;
  private @Nullable JsFunction onUnhandled;
  private @Nullable JsFunction onHandledLate;
  private @Nullable JsFunction onSettledAgain;

  ScriptPromises(NodeInstance node) {
    this.node = node;
    this.rejections = new Rejections<>(report -> node.control().queueRejectionReport(report), this);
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
    rejections.rejected(promise, reason);
  }

  @Override
  public void rejectionHandled(Object promise) {
    rejections.handled(promise);
  }

  @Override
  public void settledAgain(String how, Object promise, Object value) {
    Objects.requireNonNull(onSettledAgain).call(how, promise, value);
  }

  @Override
  public void unhandled(Object promise, Object reason) {
    Objects.requireNonNull(onUnhandled).call(promise, reason);
  }

  @Override
  public void handledLate(Object promise) {
    Objects.requireNonNull(onHandledLate).call(promise);
  }
}
