package dev.gyre.loop;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A UDP socket. Call every method on the loop's thread. What fails at once is thrown as a {@link
 * SystemException}, except that a send's failure goes to its callback. A socket that has not been
 * bound takes any free port when it first sends or receives.
 */
public interface UdpSocket extends IoHandle {

  /** Makes a socket for {@code INET} or {@code INET6}. */
  static UdpSocket create(EventLoop loop, StandardProtocolFamily family) {
    return Installed.MACHINERY.createUdpSocket(loop, family);
  }

  /** Takes over a UDP socket's descriptor. The NIO backend refuses with {@code ENOTSUP}. */
  static UdpSocket open(EventLoop loop, int descriptor) {
    return Installed.MACHINERY.openUdpSocket(loop, descriptor);
  }

  /** Chooses the local address; port 0 is any free port. */
  UdpSocket bind(InetSocketAddress address, BindOption... options);

  /** Exchanges datagrams with this peer only. It takes effect at once. */
  void connect(InetSocketAddress peer);

  /** Undoes {@link #connect}. */
  void disconnect();

  /**
   * Starts receiving. {@code onMessage} runs in poll, with the sender and a buffer that is lent
   * only until it returns. A failure goes to {@link #onError}, and receiving goes on.
   */
  void receive(BiConsumer<ByteBuffer, InetSocketAddress> onMessage);

  /** Stops receiving until {@link #receive} is called again. */
  void pause();

  /**
   * Sends the remaining bytes as one datagram, to the connected peer if {@code target} is null.
   * Leave the buffer alone until {@code done} runs, in the pending phase; its position is not
   * changed. Closing first gives {@code ECANCELED}.
   */
  void send(ByteBuffer data, @Nullable InetSocketAddress target, Callback<@Nullable Void> done);

  /** Sends a datagram only if it can go right now, and says whether it did. */
  boolean trySend(ByteBuffer data, @Nullable InetSocketAddress target);

  /** How many sends have not been called back. */
  int queuedSends();

  /** How many bytes the system has yet to take. */
  long queuedBytes();

  /** This side's address. */
  InetSocketAddress localAddress();

  /** The connected peer's address; {@code ENOTCONN} if there is none. */
  InetSocketAddress remoteAddress();

  /** Whether datagrams may be sent to a broadcast address. */
  void setBroadcast(boolean on);

  /** How many hops a datagram may make, from 1 to 255. NIO refuses with {@code ENOTSUP}. */
  void setTtl(int hops);

  /** How many hops a multicast datagram may make, from 0 to 255. */
  void setMulticastTtl(int hops);

  /** Whether this machine also receives the multicast datagrams that this socket sends. */
  void setMulticastLoopback(boolean on);

  /** Sends multicast through the interface with this IPv4 address, or this IPv6 scope. */
  void setMulticastInterface(InetAddress via);

  /**
   * Joins a multicast group.
   *
   * @param via names an interface as in {@link #setMulticastInterface}; null lets the system choose
   * @param source the only sender to hear, or null for all
   */
  void joinGroup(InetAddress group, @Nullable InetAddress via, @Nullable InetAddress source);

  /** Undoes the {@link #joinGroup} that had the same arguments. */
  void leaveGroup(InetAddress group, @Nullable InetAddress via, @Nullable InetAddress source);

  /** Asks for a size of the kernel's send buffer. Linux doubles it. */
  void setSendBufferSize(int bytes);

  /** Asks for a size of the kernel's receive buffer. Linux doubles it. */
  void setReceiveBufferSize(int bytes);

  /** The size of the kernel's send buffer. */
  int sendBufferSize();

  /** The size of the kernel's receive buffer. */
  int receiveBufferSize();
}
