package dev.gyre.loop;

import org.jspecify.annotations.Nullable;

/**
 * A program that {@link Command#start} started. It keeps the loop alive until it ends, and then
 * closes itself. Closing it earlier only stops the waiting: the program runs on. Its pipes are
 * handles of their own, for you to close.
 */
public interface ChildProcess extends Handle {

  /**
   * How a child ended.
   *
   * @param code what it exited with, or as in a shell 128 plus the number of the signal
   * @param signal what killed it, or null if it exited
   */
  record Exit(int code, @Nullable Signal signal) {}

  /** The child's process id. Safe from any thread. */
  long pid();

  /**
   * Our end of the pipe to the child's descriptor: write to 0, and read from 1 and 2. Except on the
   * NIO backend, each goes both ways.
   *
   * @throws IllegalArgumentException if that descriptor is not a pipe
   */
  Pipe pipe(int fd);

  /**
   * Sends the child a signal. Safe from any thread.
   *
   * @return false if it has ended already
   * @throws SystemException {@code EPERM} if it has become another user's
   */
  boolean kill(Signal signal);
}
