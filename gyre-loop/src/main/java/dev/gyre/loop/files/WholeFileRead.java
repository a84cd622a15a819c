package dev.gyre.loop.files;

import static dev.gyre.loop.spi.DescriptorOperation.CURRENT_POSITION;

import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.Profile;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DescriptorOperation.Read;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.OpenFlags;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The trips of one {@code readFile}: open, fstat, as many reads as Node makes, and close. */
final class WholeFileRead {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  private final FileTrips trips;
  private final Callback<byte[]> done;
  private final Profile.ReadSizes sizes;
  private int fd;
  private byte[] bytes = {};
  private int filled;

  /** Pipes have no size, and the files of /proc claim to be empty. */
  private boolean sizeIsKnown;

  WholeFileRead(FileTrips trips, Callback<byte[]> done) {
    this.trips = trips;
    this.done = done;
    this.sizes = trips.profile().readFileSizes();
  }

  void start(String path) {
    trips.get(
        new Open(path, OpenFlags.READ_ONLY, 0),
        (error, opened) -> {
          if (opened == null) {
            done.done(error, null);
          } else {
            fd = opened;
            trips.get(new Stat(FileTarget.descriptor(fd)), this::measured);
          }
        });
  }

  private void measured(@Nullable SystemException error, @Nullable FileStats stats) {
    if (stats == null) {
      finish(error);
    } else {
      sizeIsKnown = stats.type() == FileType.FILE && stats.size() > 0;
      growAndRead(sizeIsKnown ? stats.size() : sizes.ofUnknownSize());
    }
  }

  private void growAndRead(long capacity) {
    if (capacity > LARGEST_ARRAY) {
      finish(new SystemException(ErrorCode.EFBIG, "read"));
    } else {
      bytes = Arrays.copyOf(bytes, (int) capacity);
      read();
    }
  }

  private void read() {
    int chunkBytes = sizeIsKnown ? sizes.ofKnownSize() : sizes.ofUnknownSize();
    ByteBuffer room = ByteBuffer.wrap(bytes, filled, Math.min(chunkBytes, bytes.length - filled));
    trips.get(new Read(fd, List.of(room), CURRENT_POSITION), this::received);
  }

  private void received(@Nullable SystemException error, @Nullable Integer count) {
    filled += count == null ? 0 : count;
    if (count == null || count == 0 || (sizeIsKnown && filled == bytes.length)) {
      finish(error);
    } else if (filled == bytes.length) {
      growAndRead(2L * filled);
    } else {
      read();
    }
  }

  private void finish(@Nullable SystemException error) {
    trips.run(
        new Close(fd),
        (closeError, nothing) -> {
          if (error != null || closeError != null) {
            done.done(error == null ? closeError : error, null);
          } else {
            done.done(null, filled == bytes.length ? bytes : Arrays.copyOf(bytes, filled));
          }
        });
  }
}
