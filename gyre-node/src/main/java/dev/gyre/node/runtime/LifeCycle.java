package dev.gyre.node.runtime;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.spi.LoopControl;
import dev.gyre.node.engine.Args;
import dev.gyre.node.engine.Engine;
import dev.gyre.node.engine.JsFunction;
import dev.gyre.node.engine.NativeFunction;
import dev.gyre.node.engine.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program's life: the main script, the loop, {@code beforeExit} and {@code exit}. */
final class LifeCycle {
  private final NodeInstance node;
  private final Rejections rejections;

  LifeCycle(NodeInstance node) {
    this.node = node;
    this.rejections = new Rejections(node);
  }

  Engine.Host host() {
    return rejections;
  }

  int run() {
    EventLoop loop = node.loop();
    LoopControl control = node.control();
    Args hooks = new Builtins(node).bootstrap();
    JsFunction main = hooks.function(0);
    JsFunction emitBeforeExit = hooks.function(1);
    JsFunction emitExit = hooks.function(2);
    JsFunction exitCode = hooks.function(3);
    JsFunction onUncaught = hooks.function(4);
    rejections.reportTo(hooks.function(5), hooks.function(6));
    loop.onUncaughtError(error -> uncaught(error, onUncaught));
    node.options().startHooks.forEach(hook -> hook.accept(node));

    control.runScript(main);
    do {
      control.runTurns();
      control.runScript(emitBeforeExit);
    } while (loop.isAlive());
    control.runWithoutDrain(emitExit);
    control.runMicrotasks();
    return exitCode.evaluate().int32(0);
  }

  private void uncaught(Throwable error, JsFunction onUncaught) {
    if (error instanceof Error fatal && !(error instanceof StackOverflowError)) {
      throw fatal;
    }
    NativeFunction locate = args -> toList(node.engine().locate(error));
    onUncaught.call(error, locate);
  }

  static @Nullable List<Object> toList(@Nullable SourceLocation location) {
    return location == null
        ? null
        : List.of(location.file(), location.line(), location.column(), location.lineText());
  }
}
