package dev.gyre.loop.spi;

import dev.gyre.loop.SystemException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A UDP socket. At most one send is unfinished at a time. A null target is the connected peer. */
public interface DatagramEndpoint extends Endpoint {
  /** Hears the results. Any of its methods may call back into the endpoint, or close it. */
  interface Listener {
    /** The buffer is the backend's, lent until this returns. */
    void received(ByteBuffer data, InetSocketAddress sender);

    /** Receiving goes on after this. */
    void receiveFailed(SystemException error);

    void sent(@Nullable SystemException error);
  }

  void attach(Listener listener);

  void connect(InetSocketAddress peer);

  void disconnect();

  void startReceiving();

  void stopReceiving();

  /** Returns false if there is no room now. Leaves the buffer's position alone. */
  boolean trySend(ByteBuffer data, @Nullable InetSocketAddress target);

  /** Sends once there is room. */
  void send(ByteBuffer data, @Nullable InetSocketAddress target);

  /** Joins or leaves a group. The interface is named by an address, or left to the system. */
  void setMembership(
      boolean member, InetAddress group, @Nullable InetAddress via, @Nullable InetAddress source);

  void setMulticastInterface(InetAddress via);
}
