package dev.gyre.loop;

import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.ProcessBackend;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A program that {@link Command#start} started. It keeps the loop alive until it ends, and then
 * closes itself. Closing it earlier only stops the waiting: the program runs on. Its pipes are
 * handles of their own, for you to close.
 */
public final class ChildProcess extends Handle {
  private static final long WAITER_STACK_BYTES = 256 << 10;

  /**
   * How a child ended.
   *
   * @param code what it exited with, or as in a shell 128 plus the number of the signal
   * @param signal what killed it, or null if it exited
   */
  public record Exit(int code, @Nullable Signal signal) {}

  private final String program;
  private final ProcessBackend.Child child;
  private final Map<Integer, Pipe> pipes = new HashMap<>();

  ChildProcess(EventLoop owner, String program, ProcessBackend.Child child, Consumer<Exit> onExit) {
    super(owner.core);
    this.program = program;
    this.child = child;
    open();
    setActive(true);
    // A thread, and not SIGCHLD: that handler would belong to the whole JVM.
    Thread waiter =
        new Thread(null, () -> await(onExit), "gyre-child-" + pid(), WAITER_STACK_BYTES);
    waiter.setDaemon(true);
    waiter.start();
    child.channels().forEach((fd, channel) -> pipes.put(fd, openPipe(owner, channel)));
  }

  private static Pipe openPipe(EventLoop loop, ProcessBackend.Channel channel) {
    return channel.descriptor() < 0
        ? Pipe.over(loop, channel.in(), channel.out())
        : Pipe.open(loop, channel.descriptor());
  }

  /** The child's process id. Safe from any thread. */
  public long pid() {
    return child.pid();
  }

  /**
   * Our end of the pipe to the child's descriptor: write to 0, and read from 1 and 2. Except on the
   * NIO backend, each goes both ways.
   *
   * @throws IllegalArgumentException if that descriptor is not a pipe
   */
  public Pipe pipe(int fd) {
    loop.owner.check("pipe");
    Pipe pipe = pipes.get(fd);
    if (pipe == null) {
      throw new IllegalArgumentException("Descriptor " + fd + " of " + this + " is not a pipe");
    }
    return pipe;
  }

  /**
   * Sends the child a signal. Safe from any thread.
   *
   * @return false if it has ended already
   * @throws SystemException {@code EPERM} if it has become another user's
   */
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

  private void await(Consumer<Exit> onExit) {
    ProcessBackend.Status status = child.await();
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
  void release() {} // The waiting thread stays, so that the child does not linger as a zombie.

  @Override
  public String toString() {
    return "ChildProcess " + program;
  }
}
