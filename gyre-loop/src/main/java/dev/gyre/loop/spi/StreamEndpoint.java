package dev.gyre.loop.spi;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Terminal;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A connection, pipe or terminal. At most one connect and one write are unfinished at a time. */
public interface StreamEndpoint extends Endpoint {
  /** The most bytes in one report. */
  int READ_BYTES = 64 * 1024;

  /** How often one poll reports a stream whose reads keep coming back full. */
  int READS_PER_POLL = 32;

  /** Hears the results. Any of its methods may call back into the endpoint, or close it. */
  interface Listener {
    void connected(@Nullable SystemException error);

    /** The buffer is the backend's, lent until this returns. */
    void received(ByteBuffer data);

    /** Reading has stopped, at the end of the stream or on an error. */
    void ended(@Nullable SystemException error);

    /** Finishes a {@link #write}: its chunks have advanced by this many bytes. */
    void written(long bytes, @Nullable SystemException error);
  }

  /** Called once, before anything that reports. */
  void attach(Listener listener);

  default void connect(SocketAddress address) {
    throw new SystemException(ErrorCode.ENOTSOCK, "connect");
  }

  void startReading();

  /** Nothing more is reported, and nothing is lost, until reading starts again. */
  void stopReading();

  /** Sends what can go without waiting, advances the chunks, and returns how many bytes went. */
  long tryWrite(Chunk first);

  /**
   * Sends some of the chunks once there is room. With none, it just reports when there is room.
   * Chunks may be linked on behind meanwhile.
   */
  void write(@Nullable Chunk first);

  /** Ends the outgoing half. Nothing is being written. */
  void shutdown();

  /** Makes {@link #tryWrite} wait until everything has gone. */
  default void setBlocking(boolean blocking) {
    if (blocking) {
      throw new SystemException(ErrorCode.ENOTSUP, "setBlocking");
    }
  }

  /** Lets descriptors travel with the bytes, both ways. */
  default void carryDescriptors() {
    throw new SystemException(ErrorCode.ENOTSUP, "sendmsg");
  }

  /** Gives away the oldest descriptor received, or returns -1. */
  default int takeDescriptor() {
    return -1;
  }

  default void setRawMode(boolean raw) {
    throw new SystemException(ErrorCode.ENOTTY, "setRawMode");
  }

  default Terminal.Size windowSize() {
    throw new SystemException(ErrorCode.ENOTTY, "getWindowSize");
  }
}
