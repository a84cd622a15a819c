package dev.gyre.node.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.engine.Args;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NativeFunction;
import dev.gyre.engine.SourceLocation;
import dev.gyre.loop.AsyncHandle;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.control.LoopControl;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A program's life: the main script, the loop, {@code beforeExit} and {@code exit}. */
final class LifeCycle {
  private static final int HANDLER_FAILED = 7;
  private static final int START_UP_WAKE_UPS = 3;

  private final NodeInstance node;

  LifeCycle(NodeInstance node) {
    this.node = node;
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
    loop.onUncaughtError(error -> uncaught(error, onUncaught));
    node.options().startHooks.forEach(hook -> hook.accept(node));

    control.runScript(main);
    if (loop.profile().startUpWakesFirstPoll() && loop.isAlive()) {
      control.untimed(() -> wakeFirstPoll(loop));
    }
    do {
      control.runTurns();
      if (control.runWithoutDrain(emitBeforeExit)) {
        control.drain();
      }
    } while (loop.isAlive());
    control.runWithoutDrain(emitExit);
    control.runMicrotasks();
    return exitCode.evaluate().int32(0);
  }

  /**
   * Node 24's own start-up leaves three wake-ups for the first poll. So that poll never blocks,
   * which lets an unreferenced immediate run, and it holds three drains.
   */
  private static void wakeFirstPoll(EventLoop loop) {
    for (int i = 0; i < START_UP_WAKE_UPS; i++) {
      AsyncHandle[] handle = new AsyncHandle[1];
      handle[0] = loop.onWake(() -> handle[0].close());
      handle[0].unref();
      handle[0].send();
    }
  }

  private void uncaught(Throwable error, JsFunction onUncaught) {
    if (error instanceof Error fatal && !(error instanceof StackOverflowError)) {
      Predicate<Error> survivor = node.options().survivor;
      if (survivor != null && survivor.test(fatal)) {
        return;
      }
      throw fatal;
    }
    NativeFunction locate = args -> toList(node.engine().locate(error));
    try {
      onUncaught.call(error, locate);
    } catch (RuntimeException reportFailed) {
      // The program has broken what the report is made with.
      String text = error.getMessage() + "\n";
      node.stdio().write(2, ByteBuffer.wrap(text.getBytes(UTF_8)));
      throw new ProgramExit(HANDLER_FAILED);
    }
  }

  static @Nullable List<Object> toList(@Nullable SourceLocation location) {
    return location == null
        ? null
        : List.of(location.file(), location.line(), location.column(), location.lineText());
  }
}
