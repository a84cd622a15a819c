package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.Endpoint;
import dev.gyre.loop.spi.Network;
import dev.gyre.loop.spi.StreamEndpoint;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A two-way stream of bytes: a TCP connection, a pipe or a terminal.
 *
 * <pre>{@code
 * socket.onError(error -> socket.close());
 * socket.onDrain(socket::resume);
 * socket.read(data -> { if (!socket.write(data)) socket.pause(); }, socket::end);
 * }</pre>
 *
 * <p>Call every method on the loop's thread. A callback never runs inside the call that it was
 * given to. Closing the stream fails what is unfinished with {@code ECANCELED}, in the close phase
 * and before the close callback. Starting anything after that throws {@link IllegalStateException}.
 */
public abstract class StreamHandle extends IoHandle {
  /** Stands for the callback of a write that was given none. */
  private static final Callback<@Nullable Void> NO_CALLBACK = (error, result) -> {};

  private final WriteQueue writes = new WriteQueue(this);
  private @Nullable StreamEndpoint endpoint;
  private @Nullable Consumer<ByteBuffer> onData;
  private @Nullable Runnable onEnd;
  private @Nullable Callback<@Nullable Void> onConnect;
  private @Nullable ArrayDeque<Runnable> refusals;

  StreamHandle(Loop loop) {
    super(loop);
  }

  /**
   * Starts reading, in place of any earlier callbacks. Both run in poll; a failure stops reading
   * and goes to {@link #onError}.
   *
   * @param onData gets a buffer that is lent only until it returns
   * @param onEnd runs when the peer has sent its last byte; this side can still write
   */
  public final void read(Consumer<ByteBuffer> onData, Runnable onEnd) {
    checkUsable("read");
    this.onData = requireNonNull(onData, "onData");
    this.onEnd = requireNonNull(onEnd, "onEnd");
    resume();
  }

  /** Stops reading, so that the peer is in time made to wait. No data is lost. */
  public final void pause() {
    loop.owner.check("pause");
    if (isActive() && endpoint != null) {
      endpoint.stopReading();
    }
    setActive(false);
  }

  /**
   * Reads again after {@link #pause}.
   *
   * @throws IllegalStateException if {@link #read} was never called
   * @throws SystemException {@code ENOTCONN} if the stream is neither connected nor connecting
   */
  public final void resume() {
    checkUsable("resume");
    if (onData == null) {
      throw new IllegalStateException("resume() was called before read()");
    }
    StreamEndpoint connection = connection("read");
    if (!isActive() && !isConnecting()) {
      connection.startReading();
    }
    setActive(true);
  }

  /**
   * Sends the remaining bytes of {@code data} after all earlier writes. What cannot go at once is
   * copied, so the buffer is yours again on return, with its position unchanged. A failure goes to
   * {@link #onError}.
   *
   * @return false if the queue has reached its high-water mark: wait for {@link #onDrain}
   */
  public final boolean write(ByteBuffer data) {
    checkUsable("write");
    Write write = loop.spareWrites.take(data);
    try {
      writes.tryWrite(write);
      if (write.remaining == 0) {
        loop.spareWrites.giveBack(write);
        return writes.hasRoom();
      }
      write.wrap(ByteBuffer.allocate(write.remaining).put(0, data, write.offset, write.remaining));
    } catch (SystemException error) {
      write.remaining = 0;
      write.error = error;
    }
    write.done = NO_CALLBACK;
    return writes.add(write, write, /* tryAtOnce= */ false);
  }

  /**
   * Sends the remaining bytes of {@code data} after all earlier writes, without copying them. Leave
   * the buffer alone until {@code done} runs; its position is not changed, so many streams can
   * share it.
   *
   * <p>{@code done} runs in the pending phase if every byte was taken at once, otherwise in poll.
   * It receives failures such as {@code EPIPE}.
   *
   * @return false if the queue has reached its high-water mark: wait for {@link #onDrain}
   */
  public final boolean write(ByteBuffer data, Callback<@Nullable Void> done) {
    return enqueue(data, -1, done);
  }

  /**
   * As {@link #write(ByteBuffer, Callback)}, for several buffers in as few system calls as may be.
   */
  public final boolean write(ByteBuffer[] data, Callback<@Nullable Void> done) {
    checkUsable("write");
    requireNonNull(done, "done");
    Write first = chain(data);
    Write last = first;
    for (Write write = first; write != null; write = write.following()) {
      last = write;
    }
    last.done = done;
    return writes.add(first, last, /* tryAtOnce= */ true);
  }

  /**
   * Sends what can go right now, and moves the buffers' positions past it. Nothing is queued.
   *
   * @return how many bytes went: none while connecting, or while earlier writes are waiting
   * @throws SystemException if the stream cannot be written
   */
  public final int tryWrite(ByteBuffer... data) {
    checkUsable("tryWrite");
    Write write = chain(data);
    long sent = writes.tryWrite(write);
    for (int i = 0; i < data.length; i++) {
      Write used = requireNonNull(write);
      write = used.following();
      data[i].position(used.offset);
      loop.spareWrites.giveBack(used);
    }
    return Math.toIntExact(sent);
  }

  /** How many bytes have been written but not yet taken by the system. */
  public final long queuedBytes() {
    return writes.queuedBytes;
  }

  /** Sets how many queued bytes make a write return false. The default is 64 KiB. */
  public final void setHighWaterMark(long bytes) {
    loop.owner.check("setHighWaterMark");
    if (bytes < 0) {
      throw new IllegalArgumentException("The high-water mark cannot be negative: " + bytes);
    }
    writes.highWaterMark = bytes;
  }

  /**
   * Runs {@code callback}, in poll, whenever the queue has emptied after a write returned false.
   */
  public final void onDrain(Runnable callback) {
    loop.owner.check("onDrain");
    writes.onDrain = requireNonNull(callback, "callback");
  }

  /**
   * Makes later writes hold up the thread until the system has taken them, as suits standard
   * output.
   *
   * @throws SystemException {@code ENOTSUP} for a socket of the NIO backend
   */
  public final void setBlocking(boolean blocking) {
    checkUsable("setBlocking");
    connection("setBlocking").setBlocking(blocking);
  }

  /**
   * Tells the peer, after all earlier writes, that no more will come. Reading goes on; later writes
   * fail with {@code EPIPE}. {@code done} runs after the last write's callback, or in the pending
   * phase if there is none (Node 10: in poll). A pipe that is no socket gives {@code ENOTSOCK}.
   */
  public final void shutdown(Callback<@Nullable Void> done) {
    checkUsable("shutdown");
    writes.shutdown(requireNonNull(done, "done"));
  }

  /**
   * Sends what is queued, {@linkplain #shutdown shuts down} unless that was asked for already, and
   * then closes, even if any of that failed. Does nothing once closed.
   */
  public final void end() {
    loop.owner.check("end");
    if (!isClosing()) {
      writes.end();
    }
  }

  @Override
  final @Nullable Endpoint endpoint() {
    return endpoint;
  }

  final StreamEndpoint connection(String syscall) {
    if (endpoint == null) {
      throw new SystemException(ErrorCode.ENOTCONN, syscall);
    }
    return endpoint;
  }

  final void attach(StreamEndpoint opened) {
    endpoint = opened;
    opened.attach(new Reports());
  }

  /** Opens a socket for the address, unless the stream has one. */
  StreamEndpoint socketFor(SocketAddress address) {
    if (endpoint == null) {
      attach(loop.backend.network().openStream(Network.familyOf(address)));
    }
    return connection("socket");
  }

  final void connectTo(SocketAddress address, Callback<@Nullable Void> done) {
    checkUsable("connect");
    requireNonNull(done, "done");
    if (isConnecting()) {
      failLater(done, new SystemException(ErrorCode.EALREADY, "connect"));
      return;
    }
    loop.requestStarted();
    onConnect = done;
    try {
      socketFor(address).connect(address);
    } catch (SystemException error) {
      loop.defer(
          () -> {
            if (!isClosing()) {
              finishConnect(error);
            }
          });
    }
  }

  /** Refuses a request in the pending phase, or in the close phase if that comes first. */
  final void failLater(Callback<@Nullable Void> done, SystemException error) {
    loop.requestStarted();
    if (refusals == null) {
      refusals = new ArrayDeque<>();
    }
    refusals.add(() -> complete(done, error));
    loop.defer(this::refuseNext);
  }

  private void refuseNext() {
    Runnable refusal = refusals == null ? null : refusals.poll();
    if (refusal != null) {
      refusal.run();
    }
  }

  final boolean isConnecting() {
    return onConnect != null;
  }

  final boolean enqueue(ByteBuffer data, int descriptor, Callback<@Nullable Void> done) {
    checkUsable("write");
    Write write = loop.spareWrites.take(data);
    write.descriptor = descriptor;
    write.done = requireNonNull(done, "done");
    return writes.add(write, write, /* tryAtOnce= */ true);
  }

  final void completeWrite(Callback<@Nullable Void> done, @Nullable SystemException error) {
    if (!done.equals(NO_CALLBACK)) {
      complete(done, error);
      return;
    }
    loop.requestFinished();
    if (error != null && !isClosing()) {
      reportError(error);
    }
  }

  @Override
  final void release() {
    if (endpoint != null) {
      endpoint.close();
    }
  }

  @Override
  final void cancelRequests() {
    Callback<@Nullable Void> done = onConnect;
    if (done != null) {
      onConnect = null;
      complete(done, new SystemException(ErrorCode.ECANCELED, "connect"));
    }
    writes.cancel();
    while (refusals != null && !refusals.isEmpty()) {
      refuseNext();
    }
  }

  private Write chain(ByteBuffer[] data) {
    Write first = loop.spareWrites.take(data.length == 0 ? ByteBuffer.allocate(0) : data[0]);
    Write last = first;
    for (int i = 1; i < data.length; i++) {
      Write write = loop.spareWrites.take(data[i]);
      last.next = write;
      last = write;
    }
    return first;
  }

  private void finishConnect(@Nullable SystemException error) {
    Callback<@Nullable Void> done = requireNonNull(onConnect);
    onConnect = null;
    if (error != null) {
      pause();
    } else if (isActive()) {
      connection("read").startReading();
    }
    writes.connected(error == null);
    complete(done, error);
  }

  /** Keeps the backend's side of the stream out of the public API. */
  private final class Reports implements StreamEndpoint.Listener {
    @Override
    public void connected(@Nullable SystemException error) {
      finishConnect(error);
    }

    @Override
    public void received(ByteBuffer data) {
      loop.dispatcher.dispatch(CallbackQueue.IO, StreamHandle.this, requireNonNull(onData), data);
    }

    @Override
    public void ended(@Nullable SystemException error) {
      setActive(false);
      if (error == null) {
        loop.dispatcher.dispatch(CallbackQueue.IO, StreamHandle.this, requireNonNull(onEnd));
      } else {
        reportError(error);
      }
    }

    @Override
    public void written(long bytes, @Nullable SystemException error) {
      writes.written(bytes, error);
    }
  }
}
