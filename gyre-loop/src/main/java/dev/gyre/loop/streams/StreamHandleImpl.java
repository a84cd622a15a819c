package dev.gyre.loop.streams;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Framing;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.Endpoint;
import dev.gyre.loop.spi.Network;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.turn.Loop;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is behind {@link StreamHandle}. */
public abstract class StreamHandleImpl extends IoHandleImpl implements StreamHandle {
  /** Stands for the callback of a write that was given none. */
  private static final Callback<@Nullable Void> NO_CALLBACK = (error, result) -> {};

  private record Connecting(SocketAddress address, Callback<@Nullable Void> done) {}

  final Write.Spares spareWrites;
  private final WriteQueue writes = new WriteQueue(this);
  private @Nullable StreamEndpoint endpoint;
  private @Nullable Consumer<ByteBuffer> onData;
  private @Nullable Runnable onEnd;
  private @Nullable Connecting connecting;
  private @Nullable ArrayDeque<Runnable> refusals;
  private @Nullable FrameReader frames;
  private @Nullable Timeout idleTimer;
  private boolean peerEnded;

  /** Set once {@link #end} is only waiting for the peer, whose bytes are then discarded. */
  private @Nullable Linger linger;

  protected StreamHandleImpl(Loop loop) {
    super(loop);
    spareWrites = loop.shared(Write.Spares.class, Write.Spares::new);
  }

  @Override
  public final void read(Consumer<ByteBuffer> onData, Runnable onEnd) {
    readBy(null, onData, onEnd);
  }

  @Override
  public final void read(Framing framing, Consumer<ByteBuffer> onMessage, Runnable onEnd) {
    readBy(requireNonNull(framing, "framing"), onMessage, onEnd);
  }

  private void readBy(@Nullable Framing framing, Consumer<ByteBuffer> onData, Runnable onEnd) {
    checkUsable("read");
    this.onData = requireNonNull(onData, "onData");
    this.onEnd = requireNonNull(onEnd, "onEnd");
    if (frames == null && framing != null) {
      frames = new FrameReader(this);
    }
    if (frames != null) {
      frames.use(framing);
    }
    resume();
  }

  @Override
  public final void setIdleTimeout(Duration time, Runnable onIdle) {
    checkUsable("setIdleTimeout");
    requireNonNull(onIdle, "onIdle");
    stopIdleTimer();
    if (!time.isZero()) {
      idleTimer = loop.timers.create(positive(time), onIdle, /* repeats= */ false);
      idleTimer.unref();
    }
  }

  private static Duration positive(Duration time) {
    if (time.isNegative() || time.isZero()) {
      throw new IllegalArgumentException("A time-out must be positive, not " + time);
    }
    return time;
  }

  private void stopIdleTimer() {
    if (idleTimer != null) {
      idleTimer.cancel();
      idleTimer = null;
    }
  }

  /** Bytes have come or gone. */
  final void noteActivity() {
    if (idleTimer != null) {
      idleTimer.refresh();
    }
  }

  @Override
  public final void pause() {
    loop.owner.check("pause");
    if (linger != null) {
      return;
    }
    if (isActive() && endpoint != null) {
      endpoint.stopReading();
    }
    setActive(false);
  }

  @Override
  public final void resume() {
    checkUsable("resume");
    if (onData == null) {
      throw new IllegalStateException("resume() was called before read()");
    }
    StreamEndpoint connection = connection("read");
    if (!isActive() && !isConnecting() && (frames == null || !frames.owesEnd())) {
      connection.startReading();
    }
    setActive(true);
    if (frames != null) {
      frames.resumed();
    }
  }

  @Override
  public final boolean write(ByteBuffer data) {
    checkUsable("write");
    Write write = spareWrites.take(data);
    try {
      writes.tryWrite(write);
      if (write.remaining == 0) {
        spareWrites.giveBack(write);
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

  @Override
  public final boolean write(ByteBuffer data, Callback<@Nullable Void> done) {
    return enqueue(data, -1, done);
  }

  @Override
  public final boolean write(ByteBuffer[] data, Callback<@Nullable Void> done) {
    checkUsable("write");
    requireNonNull(done, "done");
    Write first = chain(data);
    Write last = first;
    for (Write write = first; write != null; write = write.following()) {
      last = write;
    }
    last.done = loop.backend.checksMisuse() ? new WriteGuard(done, data) : done;
    return writes.add(first, last, /* tryAtOnce= */ true);
  }

  @Override
  public final int tryWrite(ByteBuffer... data) {
    checkUsable("tryWrite");
    Write write = chain(data);
    long sent = writes.tryWrite(write);
    for (int i = 0; i < data.length; i++) {
      Write used = requireNonNull(write);
      write = used.following();
      data[i].position(used.offset);
      spareWrites.giveBack(used);
    }
    return Math.toIntExact(sent);
  }

  @Override
  public final long queuedBytes() {
    return writes.queuedBytes;
  }

  @Override
  public final void setHighWaterMark(long bytes) {
    loop.owner.check("setHighWaterMark");
    if (bytes < 0) {
      throw new IllegalArgumentException("The high-water mark cannot be negative: " + bytes);
    }
    writes.highWaterMark = bytes;
  }

  @Override
  public final void onDrain(Runnable callback) {
    loop.owner.check("onDrain");
    writes.onDrain = requireNonNull(callback, "callback");
  }

  @Override
  public final void setBlocking(boolean blocking) {
    checkUsable("setBlocking");
    connection("setBlocking").setBlocking(blocking);
  }

  @Override
  public final void shutdown(Callback<@Nullable Void> done) {
    checkUsable("shutdown");
    writes.shutdown(requireNonNull(done, "done"));
  }

  @Override
  public final void end() {
    loop.owner.check("end");
    if (!isClosing() && linger == null) {
      writes.end();
    }
  }

  /** Whether the stream is known to be a connection, which closing too early would reset. */
  boolean isConnection() {
    return true;
  }

  /** The last step of {@link #end}, once the outgoing half is shut down. */
  final void closeAfterPeer() {
    if (isClosing() || peerEnded || !isConnection()) {
      close();
    } else if (linger == null) {
      linger = new Linger(loop.timerPhase, this::close);
      if (!isActive()) {
        connection("read").startReading();
        setActive(true);
      }
    }
  }

  @Override
  protected final @Nullable Endpoint endpoint() {
    return endpoint;
  }

  protected final StreamEndpoint connection(String syscall) {
    if (endpoint == null) {
      throw new SystemException(ErrorCode.ENOTCONN, syscall);
    }
    return endpoint;
  }

  protected final void attach(StreamEndpoint opened) {
    endpoint = opened;
    opened.attach(new Reports());
  }

  /** Opens a socket for the address, unless the stream has one. */
  protected StreamEndpoint socketFor(SocketAddress address) {
    if (endpoint == null) {
      attach(loop.backend.network().openStream(Network.familyOf(address)));
    }
    return connection("socket");
  }

  protected final void connectTo(SocketAddress address, Callback<@Nullable Void> done) {
    checkUsable("connect");
    requireNonNull(done, "done");
    if (isConnecting()) {
      failLater(done, new SystemException(ErrorCode.EALREADY, "connect"));
      return;
    }
    loop.requestStarted();
    connecting = new Connecting(address, done);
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

  /** Gives the callback for a connection that is closed unless it is made in time. */
  protected final Callback<@Nullable Void> limited(
      Duration timeout, Callback<@Nullable Void> done) {
    requireNonNull(done, "done");
    return new ConnectDeadline(this, positive(timeout), done);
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

  public final boolean isConnecting() {
    return connecting != null;
  }

  @Override
  public final String place() {
    return connecting == null ? super.place() : "connecting to " + inWords(connecting.address());
  }

  final boolean enqueue(ByteBuffer data, int descriptor, Callback<@Nullable Void> done) {
    checkUsable("write");
    Write write = spareWrites.take(data);
    write.descriptor = descriptor;
    requireNonNull(done, "done");
    write.done = loop.backend.checksMisuse() ? new WriteGuard(done, data) : done;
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
  protected final void release() {
    stopIdleTimer();
    if (linger != null) {
      linger.stop();
    }
    if (endpoint != null) {
      endpoint.close();
    }
  }

  @Override
  protected final void cancelRequests() {
    Connecting unfinished = connecting;
    if (unfinished != null) {
      connecting = null;
      complete(unfinished.done(), new SystemException(ErrorCode.ECANCELED, "connect"));
    }
    writes.cancel();
    while (refusals != null && !refusals.isEmpty()) {
      refuseNext();
    }
  }

  private Write chain(ByteBuffer[] data) {
    Write first = spareWrites.take(data.length == 0 ? ByteBuffer.allocate(0) : data[0]);
    Write last = first;
    for (int i = 1; i < data.length; i++) {
      Write write = spareWrites.take(data[i]);
      last.next = write;
      last = write;
    }
    return first;
  }

  private void finishConnect(@Nullable SystemException error) {
    Callback<@Nullable Void> done = requireNonNull(connecting).done();
    connecting = null;
    if (error != null) {
      pause();
    } else if (isActive()) {
      connection("read").startReading();
    }
    writes.connected(error == null);
    complete(done, error);
  }

  final boolean wantsData() {
    return isActive() && linger == null;
  }

  final void giveData(ByteBuffer data) {
    loop.dispatcher.dispatch(CallbackQueue.IO, this, requireNonNull(onData), data);
  }

  final void giveEnd(@Nullable SystemException error) {
    setActive(false);
    if (error == null) {
      loop.dispatcher.dispatch(CallbackQueue.IO, this, requireNonNull(onEnd));
    } else {
      reportError(error);
    }
  }

  /** Keeps the backend's side of the stream out of the public API. */
  private final class Reports implements StreamEndpoint.Listener {
    @Override
    public void connected(@Nullable SystemException error) {
      finishConnect(error);
    }

    @Override
    public void received(ByteBuffer data) {
      noteActivity();
      if (linger != null) {
        linger.heardFromPeer();
      } else if (frames != null) {
        frames.received(data);
      } else {
        giveData(data);
      }
    }

    @Override
    public void ended(@Nullable SystemException error) {
      peerEnded = true;
      if (linger != null) {
        close();
      } else if (frames != null && error == null) {
        frames.ended();
      } else {
        giveEnd(error);
      }
    }

    @Override
    public void written(long bytes, @Nullable SystemException error) {
      writes.written(bytes, error);
    }
  }
}
