package dev.gyre.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.control.LoopControl;
import java.time.Duration;
import java.util.List;

/**
 * Records a throw-away loop. A cold JVM takes tens of milliseconds over the first event of each
 * kind, which a trace would show as the program's time.
 */
final class Rehearsal {
  private static final int ROUNDS = 20;

  private Rehearsal() {}

  static void run(Inspector inspector) {
    Recorder recorder = new Recorder(System::nanoTime, Runnable::run, inspector, event -> {});
    Lines stream = recorder.openStream("stdout");
    Steps steps = new Steps(event -> {});
    byte[] line = "line\n".getBytes(UTF_8);
    Frame frame = new Frame("", "", 0);
    Runnable callback =
        () -> {
          recorder.write(stream, line, 0, line.length);
          recorder.functionEntered(frame);
          recorder.statementReached(frame);
          steps.record(0, List.of(frame));
        };
    try (EventLoop loop = EventLoop.builder().backend("nio").poolSize(1).build()) {
      LoopControl.of(loop).addObserver(recorder);
      for (int round = 0; round < ROUNDS; round++) {
        loop.nextTick(callback);
        loop.queueMicrotask(callback);
        loop.setImmediate(callback);
        loop.setTimeout(Duration.ZERO, callback);
        loop.setInterval(Duration.ZERO, callback).cancel();
        loop.queueWork(() -> "", (error, result) -> callback.run());
      }
      loop.run();
    }
  }
}
