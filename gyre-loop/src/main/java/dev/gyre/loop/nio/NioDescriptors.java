package dev.gyre.loop.nio;

import dev.gyre.loop.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Numbers the open files as a kernel would: a new one takes the lowest free number. */
final class NioDescriptors {
  private static final int STANDARD_STREAMS = 3;

  private final Map<Integer, NioOpenFile> open = new HashMap<>();
  private final BitSet taken = new BitSet();
  private boolean closed;

  /** Numbers 0 to 2 are the standard streams if {@code withStreams}, and otherwise never used. */
  NioDescriptors(boolean withStreams) {
    taken.set(0, withStreams ? STANDARD_STREAMS : 0);
  }

  synchronized int add(NioOpenFile file) throws IOException {
    if (closed) { // The loop closed while a pool thread was opening.
      file.close();
      throw NioFiles.refusal(ErrorCode.ECANCELED);
    }
    int fd = taken.nextClearBit(STANDARD_STREAMS);
    taken.set(fd);
    open.put(fd, file);
    return fd;
  }

  synchronized NioOpenFile get(int fd) {
    if (fd < 0 || !taken.get(fd)) {
      throw NioFiles.refusal(ErrorCode.EBADF);
    }
    return open.computeIfAbsent(fd, NioOpenFile::standardStream);
  }

  synchronized NioOpenFile remove(int fd) {
    NioOpenFile file = get(fd);
    open.remove(fd);
    taken.clear(fd);
    return file;
  }

  synchronized void renamed(Path from, Path to) {
    open.values().forEach(file -> file.renamed(from, to));
  }

  /** Closes all but the standard streams, even if some fail. */
  synchronized void close() throws IOException {
    closed = true;
    IOException failure = null;
    for (int fd : taken.stream().filter(number -> number >= STANDARD_STREAMS).toArray()) {
      try {
        remove(fd).close();
      } catch (IOException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }
}
