package dev.gyre.loop.nio;

import static dev.gyre.loop.spi.DescriptorOperation.CURRENT_POSITION;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.spi.NameOperation.CopyFile;
import dev.gyre.loop.spi.OpenFlags;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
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
    boolean regular = to.stat().type() == FileType.FILE;
    try {
      if (regular) {
        takeOwnerAndMode(to, source);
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

  private static void takeOwnerAndMode(NioOpenFile to, FileStats source) throws IOException {
    FileStats now = to.stat();
    if (now.uid() != source.uid() || now.gid() != source.gid()) {
      try {
        // Java has no fchown, and a link put in the copy's place must not be followed.
        Path real = to.currentPath().toRealPath();
        NioAttributes.changeOwner(real, (int) source.uid(), (int) source.gid(), NOFOLLOW_LINKS);
      } catch (FileSystemException notAllowed) {
        // The copy stays the copier's.
      }
      now = to.stat();
    }
    int mode =
        CopyFile.modeOfCopy(source.mode(), now.uid() == source.uid(), now.gid() == source.gid());
    if (now.mode() != mode) {
      NioAttributes.changeMode(to.currentPath(), mode);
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
