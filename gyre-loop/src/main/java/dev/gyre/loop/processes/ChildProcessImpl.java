package dev.gyre.loop.processes;

import dev.gyre.loop.ChildProcess;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Signal;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.handles.HandleImpl;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.streams.PipeImpl;
import dev.gyre.loop.turn.Loop;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** What is behind {@link ChildProcess}. */
public final class ChildProcessImpl extends HandleImpl implements ChildProcess {
  private final Loop loop;
  private final String program;
  private final ProcessBackend.Child child;
  private final Map<Integer, PipeImpl> pipes = new HashMap<>();

  ChildProcessImpl(Loop loop, String program, ProcessBackend.Child child, Consumer<Exit> onExit) {
    super(loop.handles);
    this.loop = loop;
    this.program = program;
    this.child = child;
    open();
    setActive(true);
    child.onEnd(status -> report(status, onExit));
    child.channels().forEach((fd, channel) -> pipes.put(fd, openPipe(loop, channel)));
  }

  private static PipeImpl openPipe(Loop loop, ProcessBackend.Channel channel) {
    return channel.descriptor() < 0
        ? PipeImpl.over(loop, channel.in(), channel.out())
        : PipeImpl.open(loop, channel.descriptor());
  }

  @Override
  public long pid() {
    return child.pid();
  }

  @Override
  public PipeImpl pipe(int fd) {
    loop.owner.check("pipe");
    PipeImpl pipe = pipes.get(fd);
    if (pipe == null) {
      throw new IllegalArgumentException("Descriptor " + fd + " of " + this + " is not a pipe");
    }
    return pipe;
  }

  @Override
  public boolean kill(Signal signal) {
    try {
      child.kill(signal.number());
      return true;
    } catch (SystemException failure) {
      if (failure.code() == ErrorCode.ESRCH) {
        return false;
      }
      throw failure;
    }
  }

  private void report(ProcessBackend.Status status, Consumer<Exit> onExit) {
    int code = status.signal() == 0 ? status.code() : 128 + status.signal();
    Exit exit = new Exit(code, Signal.ofNumber(status.signal()));
    loop.mailbox.report(
        () -> {
          if (!isClosing()) {
            close();
            loop.dispatcher.dispatch(CallbackQueue.IO, this, onExit, exit);
          }
        });
  }

  @Override
  protected void
      release() {} // The waiting thread stays, so that the child does not linger as a zombie.

  @Override
  public String toString() {
    return "ChildProcess " + program;
  }
}
