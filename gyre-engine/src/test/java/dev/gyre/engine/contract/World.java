package dev.gyre.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.engine.Args;
import dev.gyre.engine.Engine;
import dev.gyre.engine.EngineFactory;
import dev.gyre.engine.EngineOptions;
import dev.gyre.engine.EngineProvider;
import dev.gyre.engine.Intrinsics;
import dev.gyre.engine.NativeFunction;
import dev.gyre.engine.NodeError;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** An engine on the test's own thread, with a queue where the loop would be. */
@Timeout(60)
public abstract class World implements Engine.Host {
  final BlockingQueue<Runnable> posted = new LinkedBlockingQueue<>();
  final List<Runnable> delayed = new ArrayList<>();
  private EngineFactory factory;
  Engine engine;

  protected abstract EngineProvider provider();

  @BeforeEach
  void open() {
    assumeTrue(provider().obstacle() == null, provider().obstacle());
    factory = provider().sharing();
    engine = factory.open(this, EngineOptions.DEFAULT);
  }

  /** Every test must end what it began. */
  @AfterEach
  void close() {
    if (engine != null) {
      int live = engine.liveHandles();
      engine.close();
      factory.close();
      assertThat(live).as("live handles").isZero();
    }
  }

  void reopen(EngineOptions options) {
    engine.close();
    engine = null;
    engine = factory.open(this, options);
  }

  @Override
  public void post(Runnable task) {
    posted.add(task);
  }

  @Override
  public Runnable postAfter(Duration delay, Runnable task) {
    delayed.add(task);
    return () -> delayed.remove(task);
  }

  @Override
  public NodeError toError(Throwable exception) {
    return exception instanceof NodeError known
        ? known
        : new NodeError("ERR_FOREIGN", exception.getMessage());
  }

  /** Runs a function's body, in which {@code a}, {@code b} and {@code c} are the arguments. */
  Args run(String body, Object... arguments) {
    return engine
        .compileFunction("/program.js", body, List.of("a", "b", "c"), /* strict= */ true)
        .evaluate(arguments);
  }

  String text(String body, Object... arguments) {
    return run(body, arguments).string(0);
  }

  static NativeFunction action(Consumer<Args> action) {
    return args -> {
      action.accept(args);
      return null;
    };
  }

  Object group(Intrinsics group) {
    return engine.intrinsics(group);
  }

  /** Serves the engine until a condition in JavaScript holds. */
  void serveUntil(String condition) throws InterruptedException {
    engine.microtasks().runAll();
    while (!run("return " + condition).bool(0)) {
      posted.take().run();
      engine.microtasks().runAll();
    }
  }
}
