package dev.gyre.loop.nio;

import static dev.gyre.loop.spi.DescriptorOperation.CURRENT_POSITION;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.spi.NameOperation.CopyFile;
import dev.gyre.loop.spi.OpenFlags;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Copies from file to file. */
final class NioCopies {
  private static final int COPY_CHUNK = 64 << 10;

  private NioCopies() {}

  static void copy(Path source, Path target, int flags) throws IOException {
    NioOpenFile from = NioOpenFile.open(source, OpenFlags.READ_ONLY, 0);
    try {
      copyFrom(from, target, flags);
    } finally {
      from.close();
    }
  }

  /** Files.copy would replace a link or an empty directory, where POSIX writes through or fails. */
  private static void copyFrom(NioOpenFile from, Path target, int flags) throws IOException {
    FileStats source = from.stat();
    if (source.type() == FileType.DIRECTORY) {
      throw NioFiles.refusal(ErrorCode.EISDIR);
    } else if ((flags & CopyFile.CLONE_ONLY) != 0) {
      throw NioFiles.refusal(ErrorCode.ENOTSUP);
    }
    int exclusive = (flags & CopyFile.EXCLUSIVE) == 0 ? 0 : OpenFlags.EXCLUSIVE;
    if (exclusive == 0 && Files.exists(target) && Files.isSameFile(from.currentPath(), target)) {
      return;
    }
    NioOpenFile to = NioOpenFile.open(target, OpenFlags.parse("w") | exclusive, source.mode());
    FileStats before = to.stat();
    boolean regular = before.type() == FileType.FILE;
    try {
      if (regular && before.mode() != source.mode()) {
        NioAttributes.changeMode(target, source.mode());
      }
      pump(from, to, 0, Long.MAX_VALUE);
    } catch (IOException e) {
      if (regular) {
        Files.deleteIfExists(target);
      }
      throw e;
    } finally {
      to.close();
    }
  }

  static long pump(NioOpenFile from, NioOpenFile to, long position, long length)
      throws IOException {
    ByteBuffer chunk = ByteBuffer.allocate(COPY_CHUNK);
    long done = 0;
    while (done < length) {
      int wanted = (int) Math.min(length - done, COPY_CHUNK);
      int count = from.read(List.of(chunk.limit(wanted)), position + done);
      if (count == 0) {
        break;
      }
      done += to.write(List.of(chunk.limit(count)), CURRENT_POSITION);
    }
    return done;
  }
}
