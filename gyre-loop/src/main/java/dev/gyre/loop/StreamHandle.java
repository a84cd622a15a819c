package dev.gyre.loop;

import java.nio.ByteBuffer;
import java.time.Duration;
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
public interface StreamHandle extends IoHandle {

  /**
   * Starts reading, in place of any earlier callbacks. Both run in poll; a failure stops reading
   * and goes to {@link #onError}.
   *
   * @param onData gets a buffer that is lent only until it returns
   * @param onEnd runs when the peer has sent its last byte; this side can still write
   */
  void read(Consumer<ByteBuffer> onData, Runnable onEnd);

  /**
   * As the shorter form, but with a callback for each message, whose buffer is lent in the same
   * way. {@link #pause} takes effect before the next message, and so does another {@code read}: a
   * header can change the framing for the body that it announces. Messages that had to wait come in
   * the pending phase.
   *
   * <p>{@link #onError} gets {@code EMSGSIZE} for a message that is over the framing's limit, and
   * {@code EOF} if the peer ends within one. Both stop reading.
   */
  void read(Framing framing, Consumer<ByteBuffer> onMessage, Runnable onEnd);

  /**
   * Copies all input to {@code target}, no faster than that takes it, and then {@linkplain
   * #shutdown shuts it down}, or closes one that is no socket. It takes over the {@code onError} of
   * both, and the target's {@code onDrain}.
   *
   * <p>If either fails or is closed before the copy is over, both are closed, and {@code done} gets
   * the failure or {@code ECANCELED}. Otherwise they stay open, for a pipe the other way.
   */
  default void pipeTo(StreamHandle target, Callback<@Nullable Void> done) {
    new Piping(this, target, done).start();
  }

  /**
   * Runs {@code onIdle} in the timers phase whenever no byte has come or gone for {@code time}, in
   * place of any earlier one; zero turns that off. It neither closes the stream nor keeps the loop
   * alive: {@code socket.setIdleTimeout(ofMinutes(1), socket::close)}.
   */
  void setIdleTimeout(Duration time, Runnable onIdle);

  /** Stops reading, so that the peer is in time made to wait. No data is lost. */
  void pause();

  /**
   * Reads again after {@link #pause}.
   *
   * @throws IllegalStateException if {@link #read} was never called
   * @throws SystemException {@code ENOTCONN} if the stream is neither connected nor connecting
   */
  void resume();

  /**
   * Sends the remaining bytes of {@code data} after all earlier writes. What cannot go at once is
   * copied, so the buffer is yours again on return, with its position unchanged. A failure goes to
   * {@link #onError}.
   *
   * @return false if the queue has reached its high-water mark: wait for {@link #onDrain}
   */
  boolean write(ByteBuffer data);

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
  boolean write(ByteBuffer data, Callback<@Nullable Void> done);

  /**
   * As {@link #write(ByteBuffer, Callback)}, for several buffers in as few system calls as may be.
   */
  boolean write(ByteBuffer[] data, Callback<@Nullable Void> done);

  /**
   * Sends what can go right now, and moves the buffers' positions past it. Nothing is queued.
   *
   * @return how many bytes went: none while connecting, or while earlier writes are waiting
   * @throws SystemException if the stream cannot be written
   */
  int tryWrite(ByteBuffer... data);

  /** How many bytes have been written but not yet taken by the system. */
  long queuedBytes();

  /** Sets how many queued bytes make a write return false. The default is 64 KiB. */
  void setHighWaterMark(long bytes);

  /**
   * Runs {@code callback}, in poll, whenever the queue has emptied after a write returned false.
   */
  void onDrain(Runnable callback);

  /**
   * Makes later writes hold up the thread until the system has taken them, as suits standard
   * output.
   *
   * @throws SystemException {@code ENOTSUP} for a socket of the NIO backend
   */
  void setBlocking(boolean blocking);

  /**
   * Tells the peer, after all earlier writes, that no more will come. Reading goes on; later writes
   * fail with {@code EPIPE}. {@code done} runs after the last write's callback, or in the pending
   * phase if there is none (Node 10: in poll). A pipe that is no socket gives {@code ENOTSOCK}.
   */
  void shutdown(Callback<@Nullable Void> done);

  /**
   * Sends what is queued, {@linkplain #shutdown shuts down} unless that was asked for already, and
   * then closes, even if any of that failed. Does nothing once closed.
   *
   * <p>A connection first discards its input until the peer ends too, as closing sooner could reset
   * it and lose what was sent. It gives up after 5 seconds of silence, or 30 in all.
   */
  void end();
}
