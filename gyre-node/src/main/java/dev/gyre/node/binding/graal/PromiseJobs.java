package dev.gyre.node.binding.graal;

import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.PromiseRejectionTracker;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.node.engine.Engine;
import java.lang.reflect.Field;
import java.util.ArrayDeque;

/**
 * Stands in for GraalJS's queue of promise jobs, and passes each job straight to the loop. The
 * engine's queue stays empty, so it cannot drain early or discard jobs after a throw, and every
 * microtask passes the loop's doorway. GraalJS has no hook for this, so a private field is
 * replaced.
 */
final class PromiseJobs extends ArrayDeque<JSFunctionObject> implements PromiseRejectionTracker {
  private final GraalEngine engine;
  private final Engine.Host host;

  private PromiseJobs(GraalEngine engine, Engine.Host host) {
    super(0);
    this.engine = engine;
    this.host = host;
  }

  static void divert(GraalEngine engine, Engine.Host host) {
    PromiseJobs jobs = new PromiseJobs(engine, host);
    try {
      Field queue = JSAgent.class.getDeclaredField("promiseJobsQueue");
      queue.setAccessible(true);
      queue.set(engine.agent, jobs);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This is not the version of GraalJS that Gyre was built for", e);
    }
    engine.context.setPromiseRejectionTracker(engine.agent, jobs);
  }

  @Override
  public void push(JSFunctionObject job) {
    host.queueMicrotask(
        () -> {
          if (!engine.silenced) {
            JSFunction.call(JSArguments.createZeroArg(Undefined.instance, job));
          }
        });
  }

  @Override
  public void promiseRejected(JSDynamicObject promise, Object reason) {
    host.promiseRejected(promise, reason);
  }

  @Override
  public void promiseRejectionHandled(JSDynamicObject promise) {
    host.rejectionHandled(promise);
  }

  @Override
  public void promiseRejectedAfterResolved(JSDynamicObject promise, Object value) {
    host.settledAgain("reject", promise, value);
  }

  @Override
  public void promiseResolvedAfterResolved(JSDynamicObject promise, Object value) {
    host.settledAgain("resolve", promise, value);
  }
}
