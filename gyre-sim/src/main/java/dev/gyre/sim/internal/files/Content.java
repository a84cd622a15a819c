package dev.gyre.sim.internal.files;

import dev.gyre.loop.ErrorCode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A file's bytes. A real file's stay on the disk until the first change copies them to memory. */
final class Content {
  private static final int LARGEST_BYTES = 1 << 30;

  private final RealFiles real;
  private @Nullable String realPath;
  private byte[] bytes = {};
  private long size;

  Content(RealFiles real, @Nullable String realPath, long size) {
    this.real = real;
    this.realPath = realPath;
    this.size = size;
  }

  long size() {
    return size;
  }

  /** Leaves the buffer's position alone. */
  int read(ByteBuffer target, long position) {
    if (realPath != null) {
      return real.read(realPath, target, position);
    } else if (position >= size) {
      return 0;
    }
    int count = (int) Math.min(target.remaining(), size - position);
    target.put(target.position(), bytes, (int) position, count);
    return count;
  }

  /** Leaves the buffer's position alone. */
  int write(ByteBuffer source, long position) {
    int count = source.remaining();
    if (count > 0) {
      resize(Math.max(size, position + count));
      source.get(source.position(), bytes, (int) position, count);
    }
    return count;
  }

  void resize(long length) {
    if (length > LARGEST_BYTES) {
      throw FileTree.error(ErrorCode.EFBIG);
    } else if (realPath != null) {
      bytes = new byte[(int) length];
      real.read(realPath, ByteBuffer.wrap(bytes), 0);
      realPath = null;
    } else if (length > bytes.length) {
      bytes = Arrays.copyOf(bytes, (int) Math.min(LARGEST_BYTES, Math.max(length, 2 * size)));
    } else if (length < size) {
      Arrays.fill(bytes, (int) length, (int) size, (byte) 0);
    }
    size = length;
  }

  void replaceWith(Content source) {
    realPath = source.realPath;
    bytes = source.bytes.clone();
    size = source.size;
  }
}
