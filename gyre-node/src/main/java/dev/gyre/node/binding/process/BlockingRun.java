package dev.gyre.node.binding.process;

import dev.gyre.engine.Bytes;
import dev.gyre.loop.ChildProcess;
import dev.gyre.loop.Command;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.Signal;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.control.LoopControl;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a child to its end on a private loop, feeding it input and collecting its output. */
final class BlockingRun {
  private static final Duration INTERRUPT_CHECK = Duration.ofMillis(50);

  private final EventLoop loop;
  private final ChildProcess child;
  private final double maxBytes;
  private final Signal killSignal;
  private final Map<Integer, ByteArrayOutputStream> outputs = new HashMap<>();
  private final List<Pipe> pipes = new ArrayList<>();
  private final Map<String, Object> result = new HashMap<>();
  private long collectedBytes;

  BlockingRun(EventLoop loop, Command command, double maxBytes, Signal killSignal) {
    this.loop = loop;
    this.maxBytes = maxBytes;
    this.killSignal = killSignal;
    this.child = command.start(loop, this::exited);
  }

  /** Writes the input to a pipe and ends it. What comes back is kept, except on descriptor 0. */
  void exchange(int fd, ByteBuffer input) {
    Pipe pipe = child.pipe(fd);
    pipes.add(pipe);
    if (input.hasRemaining()) {
      pipe.write(input, (error, unused) -> note(error));
    }
    if (fd != 1 && fd != 2) {
      pipe.shutdown((error, unused) -> {}); // It fails only if the child has stopped reading.
    }
    if (fd != 0) {
      ByteArrayOutputStream output = new ByteArrayOutputStream();
      outputs.put(fd, output);
      pipe.onError(this::note);
      pipe.read(bytes -> collect(bytes, output), pipe::close);
    }
  }

  /** Waits for the child and the end of its output. A limit of zero is no limit. */
  Map<String, Object> finish(Duration limit) {
    if (!limit.isZero()) {
      loop.setTimeout(limit, () -> giveUp(ErrorCode.ETIMEDOUT)).unref();
    }
    if (!LoopControl.of(loop).backend().hasSimulatedClock()) {
      loop.setInterval(INTERRUPT_CHECK, this::stopIfInterrupted).unref();
    }
    loop.run();
    Map<Integer, byte[]> output = new HashMap<>();
    outputs.forEach((fd, bytes) -> output.put(fd, bytes.toByteArray()));
    result.put("output", output);
    result.put("pid", child.pid());
    return result;
  }

  /** An embedder interrupts a program that does not stop when it is told to. */
  private void stopIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      giveUp(ErrorCode.EINTR);
      child.kill(Signal.SIGKILL);
    }
  }

  private void exited(ChildProcess.Exit exit) {
    Signal signal = exit.signal();
    if (signal == null) {
      result.put("status", exit.code());
    } else {
      result.put("signal", signal);
    }
  }

  private void collect(ByteBuffer bytes, ByteArrayOutputStream output) {
    byte[] chunk = Bytes.readAll(bytes);
    output.writeBytes(chunk);
    collectedBytes += chunk.length;
    if (collectedBytes > maxBytes) {
      giveUp(ErrorCode.ENOBUFS);
    }
  }

  /** The pipes are closed too, since a grandchild could hold them open for ever. */
  private void giveUp(ErrorCode reason) {
    note(new SystemException(reason, "spawnSync"));
    child.kill(killSignal);
    pipes.forEach(Pipe::close);
  }

  private void note(@Nullable SystemException error) {
    if (error != null) {
      result.putIfAbsent("error", error);
    }
  }
}
