package dev.gyre.loop;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A Unix domain socket, a pipe or a standard stream. Use it only on the loop's thread. */
public interface Pipe extends StreamHandle {

  /** Makes a Unix domain socket that is not yet connected. */
  static Pipe create(EventLoop loop) {
    return Installed.MACHINERY.createPipe(loop);
  }

  /**
   * Takes over a descriptor. Closing the pipe closes it, unless it is 0, 1 or 2.
   *
   * @throws SystemException if it is not open, or {@code ENOTSUP} above 2 on the NIO backend
   */
  static Pipe open(EventLoop loop, int descriptor) {
    return Installed.MACHINERY.openPipe(loop, descriptor);
  }

  /**
   * Takes over blocking streams, such as those of a {@link Process}, and serves each on a helper
   * thread. A thread lasts for as long as its stream blocks it, even after closing.
   */
  static Pipe over(EventLoop loop, @Nullable InputStream in, @Nullable OutputStream out) {
    return Installed.MACHINERY.pipeOver(loop, in, out);
  }

  /**
   * Connects to a {@link PipeServer}. {@code done} runs in poll, or in the pending phase for a
   * failure such as {@code ENOENT}. A pipe that failed must still be closed.
   */
  Pipe connect(String path, Callback<@Nullable Void> done);

  /**
   * Keeps the descriptors that the peer sends, for {@link #takeDescriptor}; otherwise they are
   * closed on arrival. Call it before reading.
   *
   * @throws SystemException {@code ENOTSOCK} for a plain pipe, {@code ENOTSUP} on the NIO backend
   */
  void acceptDescriptors();

  /**
   * Takes the oldest descriptor received, which you must then open or close. Each is here by the
   * time that its bytes are read.
   *
   * @return -1 if there is none
   */
  int takeDescriptor();

  /**
   * As {@link #write(ByteBuffer, Callback)}, and gives the peer a copy of a descriptor, which must
   * stay open until {@code done} runs. Implies {@link #acceptDescriptors}, and fails as that does.
   *
   * @throws IllegalArgumentException if there is no byte to carry it, or it is negative
   */
  boolean writeWithDescriptor(ByteBuffer data, int descriptor, Callback<@Nullable Void> done);
}
