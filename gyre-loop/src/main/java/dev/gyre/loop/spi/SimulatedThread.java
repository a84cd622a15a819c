package dev.gyre.loop.spi;

import dev.gyre.loop.EventLoop;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/**
 * A thread's place in a simulation, where exactly one thread runs at a time. The others are parked
 * in a poll or in one of these methods. Only the running thread calls them, unless one says
 * otherwise.
 */
public interface SimulatedThread {
  SimulatedProcess process();

  RandomGenerator random();

  /** Gives a source for {@code crypto}'s random bytes. */
  Random randomBytes();

  /** Makes room for another thread of this process, which must go on to {@link #openLoop}. */
  SimulatedThread newThread();

  /** For a new thread: waits until it may start. For a running one: gives a further loop. */
  EventLoop openLoop();

  /** Says that the program is starting. Earlier readings of the clock are not its own. */
  void begin();

  /**
   * Says how to stop this thread's program with an exit code, from any thread. The function gives
   * the error that the program unwinds with.
   */
  void onKill(IntFunction<Error> stop);

  /** Stops the program, even if it is waiting. Safe from any thread, and so ends the whole run. */
  void kill(int exitCode);

  /** Lets the others run until a condition holds. Returns false if the time was up first. */
  boolean await(BooleanSupplier condition, double mostMillis);

  /** Others may run before this use of memory that they share. */
  void beforeSharedAccess();

  /** Says that the program is over, before its loop is closed. */
  void exit(int exitCode);

  /** The last thing that a thread made by the simulation does. */
  void leave();

  /** Gives a reason, as a clause, why a search of this program cannot be complete. */
  void admit(String gap);

  /** Gives the error that ends the run because it cannot have this, such as "a child process". */
  Error refuse(String what);
}
