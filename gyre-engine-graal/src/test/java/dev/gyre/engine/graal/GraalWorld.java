package dev.gyre.engine.graal;

import dev.gyre.engine.Args;
import dev.gyre.engine.Engine;
import dev.gyre.engine.EngineFactory;
import dev.gyre.engine.EngineOptions;
import dev.gyre.engine.Intrinsics;
import dev.gyre.engine.NodeError;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** GraalJS on the test's own thread, with a queue where the loop would be. */
final class GraalWorld implements Engine.Host, AutoCloseable {
  final Queue<Runnable> posted = new ArrayDeque<>();
  final Engine engine;
  private final EngineFactory factory = new GraalProvider().sharing();

  GraalWorld(EngineOptions options) {
    engine = factory.open(this, options);
  }

  /** Runs a function's body, which sees {@code system} and {@code scripts}, then the microtasks. */
  Args run(String body) {
    Args result =
        engine
            .compileFunction("/program.js", body, List.of("system", "scripts"), /* strict= */ true)
            .evaluate(engine.intrinsics(Intrinsics.SYSTEM), engine.intrinsics(Intrinsics.SCRIPTS));
    engine.microtasks().runAll();
    return result;
  }

  String text(String expression) {
    return run("return String(" + expression + ")").string(0);
  }

  @Override
  public void post(Runnable task) {
    posted.add(task);
  }

  @Override
  public Runnable postAfter(Duration delay, Runnable task) {
    throw new UnsupportedOperationException("These tests have no clock");
  }

  @Override
  public NodeError toError(Throwable exception) {
    return new NodeError("ERR_FOREIGN", exception.toString());
  }

  @Override
  public void close() {
    engine.close();
    factory.close();
  }
}
