package dev.gyre.sim.internal.files;

import dev.gyre.loop.ErrorCode;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A file's bytes. A real file's stay on the disk until the first change copies them to memory. */
final class Content {
  private static final int LARGEST_BYTES = 1 << 30;
  private static final int CHUNK_BYTES = 256 * 1024;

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

  /** Whether these are still the bytes of that real file. */
  boolean isThatOf(String path) {
    return path.equals(realPath);
  }

  void forEachChunk(Consumer<ByteBuffer> action) {
    ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(CHUNK_BYTES, size));
    long position = 0;
    for (int count; position < size && (count = read(chunk.clear(), position)) > 0; ) {
      action.accept(chunk.limit(count));
      position += count;
    }
  }

  String sha256() {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      forEachChunk(digest::update);
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }

  void replaceWith(Content source) {
    realPath = source.realPath;
    bytes = source.bytes.clone();
    size = source.size;
  }
}
