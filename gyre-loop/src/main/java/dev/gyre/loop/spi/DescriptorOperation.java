package dev.gyre.loop.spi;

import static dev.gyre.loop.spi.FileTarget.path;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations that open, read, write and close a file. */
public sealed interface DescriptorOperation<T extends @Nullable Object> extends FileOperation<T> {
  /** The position that stands for the descriptor's own, which then moves. */
  long CURRENT_POSITION = -1;

  /** Opens a file and gives its descriptor. The flags are those of {@link OpenFlags}. */
  record Open(String path, int flags, int mode) implements DescriptorOperation<Integer> {
    @Override
    public Integer performOn(FileBackend files) {
      return files.open(this);
    }

    @Override
    public Footprint footprint() {
      return new Footprint(
          "open",
          List.of(FileTarget.path(path)),
          (flags & (OpenFlags.CREATE | OpenFlags.TRUNCATE)) != 0);
    }
  }

  /** Releases a descriptor. */
  record Close(int fd) implements DescriptorOperation<@Nullable Void> {
    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.close(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing("close", FileTarget.descriptor(fd));
    }
  }

  /**
   * Fills the buffers in order, without moving their positions, and gives the count: 0 at the end.
   */
  record Read(int fd, List<ByteBuffer> buffers, long position)
      implements DescriptorOperation<Integer> {
    @Override
    public Integer performOn(FileBackend files) {
      return files.read(this);
    }

    @Override
    public Footprint footprint() {
      return new Footprint(
          "read", List.of(FileTarget.descriptor(fd)), position == CURRENT_POSITION);
    }
  }

  /**
   * Writes the buffers, without moving their positions, and gives the count. It is short only if an
   * error stopped it.
   */
  record Write(int fd, List<ByteBuffer> buffers, long position)
      implements DescriptorOperation<Integer> {
    @Override
    public Integer performOn(FileBackend files) {
      return files.write(this);
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing("write", FileTarget.descriptor(fd));
    }
  }

  /**
   * Copies bytes from a position in one file to the current position of another, and gives the
   * count.
   */
  record SendFile(int fromFd, int toFd, long position, long length)
      implements DescriptorOperation<Long> {
    @Override
    public Long performOn(FileBackend files) {
      return files.sendFile(this);
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing(
          "sendfile", FileTarget.descriptor(fromFd), FileTarget.descriptor(toFd));
    }
  }

  /** Cuts a file to a length, or extends it with zeros. */
  record Truncate(int fd, long length) implements DescriptorOperation<@Nullable Void> {
    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.truncate(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing("ftruncate", FileTarget.descriptor(fd));
    }
  }

  /** Waits until what was written is on the device. */
  record Sync(int fd, boolean dataOnly) implements DescriptorOperation<@Nullable Void> {
    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.sync(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.reading(dataOnly ? "fdatasync" : "fsync", FileTarget.descriptor(fd));
    }
  }
}
