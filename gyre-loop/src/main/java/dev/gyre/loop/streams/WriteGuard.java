package dev.gyre.loop.streams;

import dev.gyre.loop.Callback;
import dev.gyre.loop.SystemException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Catches a buffer that is changed while it is being written, which a kernel seldom punishes. */
final class WriteGuard implements Callback<@Nullable Void> {
  private final List<ByteBuffer> lent;
  private final long checksum;
  private final Callback<@Nullable Void> done;
  private final Throwable call = new Throwable("The write was made here");

  WriteGuard(Callback<@Nullable Void> done, ByteBuffer... data) {
    this.done = done;
    lent = Stream.of(data).map(ByteBuffer::duplicate).toList();
    checksum = checksum();
  }

  @Override
  public void done(@Nullable SystemException error, @Nullable Void result) {
    if (error == null && checksum() != checksum) {
      throw new IllegalStateException(
          "A buffer was changed before the callback of its write had run. A kernel with a full send buffer would send the changed bytes.",
          call);
    }
    done.done(error, null);
  }

  private long checksum() {
    CRC32 sum = new CRC32();
    lent.forEach(buffer -> sum.update(buffer.duplicate()));
    return sum.getValue();
  }
}
