package dev.gyre.sim.internal.files;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.VolumeStats;
import dev.gyre.loop.nio.NioFiles;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.AttributeOperation.StatVolume;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DescriptorOperation.Read;
import dev.gyre.loop.spi.DirectoryOperation.ScanDirectory;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.NameOperation.ReadLink;
import dev.gyre.loop.spi.OpenFlags;
import java.nio.ByteBuffer;
import java.nio.file.FileSystems;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The real file system, which is only ever read. What it has told once it remembers, so the runs of
 * a search all start from the same tree, and do not each ask the kernel. Safe from any thread.
 */
public final class RealFiles {
  /** Bounds the memory of a search whose runs look for ever new names. */
  private static final int MOST_REMEMBERED = 50_000;

  private static final long LARGEST_KEPT_BYTES = 16 << 20;
  private static final long MOST_KEPT_BYTES = 64 << 20;

  private final FileBackend files = new NioFiles(FileSystems.getDefault());
  private final Map<String, Optional<FileStats>> stats = new ConcurrentHashMap<>();
  private final Map<String, byte[]> contents = new ConcurrentHashMap<>();
  private final AtomicLong bytesLeft = new AtomicLong(MOST_KEPT_BYTES);
  private final Map<String, Integer> listings = new ConcurrentHashMap<>();
  final User user = User.ofProcess();

  /** Describes a name without following it, or gives null if there is no such name. */
  @Nullable FileStats find(String path) {
    if (stats.size() >= MOST_REMEMBERED && !stats.containsKey(path)) {
      return look(path).orElse(null);
    }
    return stats.computeIfAbsent(path, this::look).orElse(null);
  }

  private Optional<FileStats> look(String path) {
    try {
      return Optional.of(files.stat(new Stat(FileTarget.link(path))));
    } catch (SystemException failure) {
      if (failure.code() == ErrorCode.ENOENT) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  /** A name that is no longer as this has told, if there is one. */
  public @Nullable String firstChanged() {
    for (var told : new TreeMap<>(stats).entrySet()) {
      if (!essenceOf(told.getValue()).equals(essenceOf(look(told.getKey())))) {
        return told.getKey();
      }
    }
    return listings.entrySet().stream()
        .filter(told -> told.getValue() != Set.copyOf(scan(told.getKey())).hashCode())
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(null);
  }

  /** A directory's times change with names that the run may never have asked about. */
  private static Optional<List<Object>> essenceOf(Optional<FileStats> stats) {
    return stats.map(
        file ->
            file.type() == FileType.FILE
                ? List.of(file.mode(), file.inode(), file.size(), file.modified())
                : List.of(file.mode(), file.inode()));
  }

  List<String> names(String directory) {
    List<String> names = scan(directory);
    listings.putIfAbsent(directory, Set.copyOf(names).hashCode());
    return names;
  }

  private List<String> scan(String directory) {
    return files.scanDirectory(new ScanDirectory(directory)).stream()
        .map(DirectoryEntry::name)
        .toList();
  }

  String readLink(String path) {
    return files.readLink(new ReadLink(path));
  }

  VolumeStats volume(String path) {
    return files.statVolume(new StatVolume(path));
  }

  /** Leaves the buffer's position alone. */
  int read(String path, ByteBuffer target, long position) {
    byte[] whole = contents.computeIfAbsent(path, this::readIfWorthKeeping);
    if (whole == null) {
      return readFromDisk(path, target, position);
    }
    int start = (int) Math.min(position, whole.length);
    int count = Math.min(target.remaining(), whole.length - start);
    target.put(target.position(), whole, start, count);
    return count;
  }

  /**
   * Every run loads the same modules. A file with no size, as under /proc, changes as it is read.
   */
  private byte @Nullable [] readIfWorthKeeping(String path) {
    FileStats file = find(path);
    long size = file == null ? 0 : file.size();
    if (size == 0 || size > LARGEST_KEPT_BYTES || bytesLeft.addAndGet(-size) < 0) {
      return null;
    }
    byte[] bytes = new byte[(int) size];
    return Arrays.copyOf(bytes, readFromDisk(path, ByteBuffer.wrap(bytes), 0));
  }

  private int readFromDisk(String path, ByteBuffer target, long position) {
    int fd = files.open(new Open(path, OpenFlags.READ_ONLY, 0));
    try {
      return files.read(new Read(fd, List.of(target), position));
    } finally {
      files.close(new Close(fd));
    }
  }
}
