package dev.gyre.sim.internal.services;

import dev.gyre.loop.spi.ProcessBackend.Launch;
import java.net.SocketAddress;
import java.util.List;
import java.util.Map;

/**
 * What a run talks to: the services themselves, or a recording of them. Any method may throw a
 * {@link dev.gyre.sim.internal.schedule.Halt}. Those that open a link give OPENED or FAILED.
 */
interface Counterpart {
  Message lookUp(Message request);

  Message connect(Message request, SocketAddress address);

  Message spawn(Message request, Launch launch);

  void tell(Message request);

  /** Gives the replies, for {@link dev.gyre.sim.internal.backend.Outside#listen}. */
  List<Message> listen(long nowMillis, long wakeMillis);

  /** Whether something outside the run listens on this port of the loopback interface. */
  boolean isListenedOn(int port);

  boolean hasRecordOf(String program);

  Map<Long, String> troubles();

  long waitedNanos();

  /** Ends every link, after what the program sent too late for any reply to matter. */
  void close(List<Message> lastWords);
}
