package dev.gyre.sim.internal.backend;

import dev.gyre.loop.spi.ProcessBackend.Launch;
import dev.gyre.loop.spi.ProcessBackend.Status;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * What lies beyond a simulated run. A method throws a {@link dev.gyre.sim.internal.schedule.Halt}
 * for what the run may not have, and a {@link dev.gyre.loop.SystemException} for what fails.
 */
public interface Outside {
  /** The way from the program to one connection or command. A connection's descriptor is 0. */
  interface Requests {
    void send(int descriptor, ByteBuffer bytes);

    void shutdown(int descriptor);

    void close(int descriptor);

    void kill(int signal);
  }

  /** The way back, which is used only inside {@link #listen}. */
  interface Replies {
    void receive(int descriptor, ByteBuffer bytes);

    void end(int descriptor);

    default void reset() {}

    default void exit(Status status) {}
  }

  List<InetAddress> lookup(String host);

  boolean isReal(SocketAddress address);

  /** Refuses an address that is not real, unless a connection to it would really fail. */
  void checkVacant(InetSocketAddress address);

  Requests connect(SocketAddress address, Replies replies);

  void checkReal(Launch launch);

  /** Whether a recording stands in for the program that is about to start. */
  boolean hasRecordOf(String program);

  Requests spawn(Launch launch, Replies replies);

  /**
   * Waits in real time for the replies that are to come before the virtual clock moves on, and says
   * whether any came.
   *
   * @param wakeMillis to when it would move: {@code nowMillis} if the run has other things to do
   *     first, and {@link Long#MAX_VALUE} if nothing else can wake it
   */
  boolean listen(long nowMillis, long wakeMillis);

  /** The program is over. What it still sends gets no reply. */
  void hangUp();

  /** Null if the seed will do, as it will when no byte can leave the run. */
  @Nullable Random secrets();
}
