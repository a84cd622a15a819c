package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.nio.ThreadedStream;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.spi.UnixAddress;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A Unix domain socket, a pipe or a standard stream. Use it only on the loop's thread. */
public final class Pipe extends StreamHandle {
  Pipe(Loop loop, @Nullable StreamEndpoint endpoint) {
    super(loop);
    if (endpoint != null) {
      attach(endpoint);
    }
    open();
  }

  /** Makes a Unix domain socket that is not yet connected. */
  public static Pipe create(EventLoop loop) {
    loop.core.owner.checkOpen("create");
    return new Pipe(loop.core, null);
  }

  /**
   * Takes over a descriptor. Closing the pipe closes it, unless it is 0, 1 or 2.
   *
   * @throws SystemException if it is not open, or {@code ENOTSUP} above 2 on the NIO backend
   */
  public static Pipe open(EventLoop loop, int descriptor) {
    return new Pipe(loop.core, loop.core.adopting(descriptor).adoptStream(descriptor));
  }

  /**
   * Takes over blocking streams, such as those of a {@link Process}, and serves each on a helper
   * thread. A thread lasts for as long as its stream blocks it, even after closing.
   */
  public static Pipe over(EventLoop loop, @Nullable InputStream in, @Nullable OutputStream out) {
    loop.core.owner.checkOpen("over");
    return new Pipe(loop.core, new ThreadedStream(in, out, loop.core.mailbox::report));
  }

  /**
   * Connects to a {@link PipeServer}. {@code done} runs in poll, or in the pending phase for a
   * failure such as {@code ENOENT}. A pipe that failed must still be closed.
   */
  public Pipe connect(String path, Callback<@Nullable Void> done) {
    connectTo(new UnixAddress(requireNonNull(path, "path")), done);
    return this;
  }

  /**
   * Keeps the descriptors that the peer sends, for {@link #takeDescriptor}; otherwise they are
   * closed on arrival. Call it before reading.
   *
   * @throws SystemException {@code ENOTSOCK} for a plain pipe, {@code ENOTSUP} on the NIO backend
   */
  public void acceptDescriptors() {
    checkUsable("acceptDescriptors");
    connection("recvmsg").carryDescriptors();
  }

  /**
   * Takes the oldest descriptor received, which you must then open or close. Each is here by the
   * time that its bytes are read.
   *
   * @return -1 if there is none
   */
  public int takeDescriptor() {
    loop.owner.check("takeDescriptor");
    return endpoint() == null ? -1 : connection("recvmsg").takeDescriptor();
  }

  /**
   * As {@link #write(ByteBuffer, Callback)}, and gives the peer a copy of a descriptor, which must
   * stay open until {@code done} runs. Implies {@link #acceptDescriptors}, and fails as that does.
   *
   * @throws IllegalArgumentException if there is no byte to carry it, or it is negative
   */
  public boolean writeWithDescriptor(
      ByteBuffer data, int descriptor, Callback<@Nullable Void> done) {
    if (!data.hasRemaining() || descriptor < 0) {
      throw new IllegalArgumentException("Sending a descriptor takes an open one, and a byte");
    }
    acceptDescriptors();
    return enqueue(data, descriptor, done);
  }
}
