package dev.gyre.loop.nio;

import static dev.gyre.loop.spi.DescriptorOperation.CURRENT_POSITION;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.spi.DescriptorReserve;
import dev.gyre.loop.spi.OpenFlags;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a descriptor of {@link NioFiles} stands for: a file, a directory or a standard stream. */
final class NioOpenFile {
  private final int flags;
  private final FileStats opened;

  /** Null for a directory. */
  private final @Nullable SeekableByteChannel channel;

  /** Follows the renames that the table sees. Null for a standard stream. */
  private volatile @Nullable Path path;

  private @Nullable Iterator<Path> unlisted;

  private NioOpenFile(
      @Nullable Path path, int flags, @Nullable SeekableByteChannel channel, FileStats opened) {
    this.path = path;
    this.flags = flags;
    this.channel = channel;
    this.opened = opened;
  }

  static NioOpenFile standardStream(int fd) {
    FileChannel channel =
        fd == 0
            ? new FileInputStream(FileDescriptor.in).getChannel()
            : new FileOutputStream(fd == 1 ? FileDescriptor.out : FileDescriptor.err).getChannel();
    int flags = fd == 0 ? OpenFlags.READ_ONLY : OpenFlags.WRITE_ONLY;
    return new NioOpenFile(null, flags, channel, NioAttributes.stream());
  }

  static NioOpenFile open(Path path, int flags, int mode) throws IOException {
    boolean creates = (flags & OpenFlags.CREATE) != 0;
    boolean exclusive = creates && (flags & OpenFlags.EXCLUSIVE) != 0;
    if ((flags & OpenFlags.NO_FOLLOW) != 0 && !exclusive && Files.isSymbolicLink(path)) {
      throw new FileSystemLoopException(path.toString());
    } else if (Files.isDirectory(path)) {
      if (OpenFlags.writes(flags)) {
        throw NioFiles.refusal(exclusive ? ErrorCode.EEXIST : ErrorCode.EISDIR);
      }
      return new NioOpenFile(path, flags, null, NioAttributes.stat(path));
    } else if ((flags & OpenFlags.DIRECTORY) != 0) {
      NioAttributes.stat(path);
      throw NioFiles.refusal(ErrorCode.ENOTDIR);
    }
    if (path.getFileSystem().equals(FileSystems.getDefault())) {
      DescriptorReserve.require(1, "open");
    }
    Set<OpenOption> options = new HashSet<>();
    addIf(options, OpenFlags.reads(flags), READ);
    // Java creates and truncates only for a writer, and appends only for one that does no more.
    addIf(options, OpenFlags.writes(flags), WRITE);
    addIf(options, creates, exclusive ? CREATE_NEW : CREATE);
    addIf(options, (flags & OpenFlags.TRUNCATE) != 0, TRUNCATE_EXISTING);
    addIf(
        options,
        (flags & OpenFlags.DATA_SYNC) != 0,
        (flags & OpenFlags.SYNC) == OpenFlags.SYNC ? SYNC : DSYNC);
    if (!options.contains(READ) && !options.contains(TRUNCATE_EXISTING)) {
      addIf(options, (flags & OpenFlags.APPEND) != 0, APPEND);
    }
    SeekableByteChannel channel =
        Files.newByteChannel(path, options, NioAttributes.creationMode(path, mode));
    try {
      return new NioOpenFile(path, flags, channel, NioAttributes.stat(path));
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private static void addIf(Set<OpenOption> options, boolean wanted, OpenOption option) {
    if (wanted) {
      options.add(option);
    }
  }

  synchronized int read(List<ByteBuffer> buffers, long position) throws IOException {
    SeekableByteChannel source = channel();
    long resume = seek(source, position);
    try {
      int done = 0;
      for (ByteBuffer buffer : buffers) {
        int left = isStandardInput() ? StandardInput.takeUnread(buffer.duplicate()) : 0;
        int count = left > 0 ? left : Math.max(0, source.read(buffer.duplicate()));
        done += count;
        if (count < buffer.remaining()) {
          break;
        }
      }
      return done;
    } finally {
      seek(source, resume);
    }
  }

  private boolean isStandardInput() {
    return path == null && flags == OpenFlags.READ_ONLY;
  }

  synchronized int write(List<ByteBuffer> buffers, long position) throws IOException {
    if ((flags & OpenFlags.ACCESS_MODE) == OpenFlags.READ_ONLY) {
      throw NioFiles.refusal(ErrorCode.EBADF);
    }
    SeekableByteChannel sink = channel();
    long resume = seek(sink, position);
    try {
      if ((flags & OpenFlags.APPEND) != 0 && opened.type() == FileType.FILE) {
        sink.position(sink.size());
      }
      int done = 0;
      for (ByteBuffer buffer : buffers) {
        for (ByteBuffer rest = buffer.duplicate(); rest.hasRemaining(); ) {
          done += sink.write(rest);
        }
      }
      return done;
    } finally {
      seek(sink, resume);
    }
  }

  /** Moves unless told to stay, and returns what undoes the move. */
  private static long seek(SeekableByteChannel channel, long position) throws IOException {
    if (position == CURRENT_POSITION) {
      return CURRENT_POSITION;
    }
    long before = channel.position();
    channel.position(position);
    return before;
  }

  synchronized void truncate(long length) throws IOException {
    if ((flags & OpenFlags.ACCESS_MODE) == OpenFlags.READ_ONLY || opened.type() != FileType.FILE) {
      throw NioFiles.refusal(ErrorCode.EINVAL);
    }
    SeekableByteChannel file = channel();
    long size = file.size();
    if (length > size) {
      long from = (flags & OpenFlags.APPEND) == 0 ? length - 1 : size;
      write(List.of(ByteBuffer.allocate(Math.toIntExact(length - from))), from);
    } else {
      long position = file.position();
      file.truncate(length).position(position);
    }
  }

  void sync(boolean dataOnly) throws IOException {
    if (channel instanceof FileChannel file) {
      file.force(!dataOnly);
    }
  }

  /** Java has no fstat, so this asks by name for as long as the name leads to the same file. */
  FileStats stat() throws IOException {
    FileStats named = statByName();
    if (named != null) {
      return named;
    }
    return opened.type() == FileType.FILE
        ? NioAttributes.nameless(opened, channel().size())
        : opened;
  }

  Path currentPath() {
    Path current = path;
    if (current == null || statByName() == null) {
      throw NioFiles.refusal(ErrorCode.ENOTSUP);
    }
    return current;
  }

  private @Nullable FileStats statByName() {
    Path current = path;
    try {
      FileStats now = current == null ? null : NioAttributes.stat(current);
      return now != null && now.inode() == opened.inode() ? now : null;
    } catch (IOException removed) {
      return null;
    }
  }

  void renamed(Path from, Path to) {
    Path current = path;
    if (current != null && current.startsWith(from)) {
      path = to.resolve(from.relativize(current));
    }
  }

  synchronized List<DirectoryEntry> readDirectory(int limit) throws IOException {
    if (unlisted == null) {
      unlisted = NioFiles.list(currentPath()).iterator();
    }
    List<DirectoryEntry> entries = new ArrayList<>();
    while (entries.size() < limit && unlisted.hasNext()) {
      entries.add(NioAttributes.entry(unlisted.next()));
    }
    return entries;
  }

  void close() throws IOException {
    if (channel != null) {
      channel.close();
    }
  }

  private SeekableByteChannel channel() {
    if (channel == null) {
      throw NioFiles.refusal(ErrorCode.EISDIR);
    }
    return channel;
  }
}
