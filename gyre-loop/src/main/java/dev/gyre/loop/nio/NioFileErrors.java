package dev.gyre.loop.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.spi.FileOperation;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.NotLinkException;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import java.util.Locale;
import java.util.Map;

/** Recovers the error code that {@code java.nio.file} turned into a class or a sentence. */
final class NioFileErrors {
  private static final Map<Class<?>, ErrorCode> BY_CLASS =
      Map.ofEntries(
          Map.entry(NoSuchFileException.class, ErrorCode.ENOENT),
          Map.entry(FileAlreadyExistsException.class, ErrorCode.EEXIST),
          Map.entry(AccessDeniedException.class, ErrorCode.EACCES),
          Map.entry(DirectoryNotEmptyException.class, ErrorCode.ENOTEMPTY),
          Map.entry(NotDirectoryException.class, ErrorCode.ENOTDIR),
          Map.entry(NotLinkException.class, ErrorCode.EINVAL),
          Map.entry(FileSystemLoopException.class, ErrorCode.ELOOP),
          Map.entry(AtomicMoveNotSupportedException.class, ErrorCode.EXDEV),
          Map.entry(ReadOnlyFileSystemException.class, ErrorCode.EROFS),
          Map.entry(UnsupportedOperationException.class, ErrorCode.ENOTSUP),
          Map.entry(InvalidPathException.class, ErrorCode.EINVAL),
          Map.entry(IllegalArgumentException.class, ErrorCode.EINVAL),
          Map.entry(ClosedChannelException.class, ErrorCode.EBADF),
          Map.entry(NonReadableChannelException.class, ErrorCode.EBADF),
          Map.entry(NonWritableChannelException.class, ErrorCode.EBADF));

  /** The C library's words, where they are not libuv's. */
  private static final Map<String, ErrorCode> BY_WORDS =
      Map.of(
          "file exists", ErrorCode.EEXIST,
          "is a directory", ErrorCode.EISDIR,
          "too many levels of symbolic links", ErrorCode.ELOOP,
          "file name too long", ErrorCode.ENAMETOOLONG,
          "illegal seek", ErrorCode.ESPIPE,
          "invalid cross-device link", ErrorCode.EXDEV,
          "device or resource busy", ErrorCode.EBUSY,
          "text file busy", ErrorCode.ETXTBSY,
          "too many open files in system", ErrorCode.ENFILE,
          "operation not supported", ErrorCode.ENOTSUP);

  private NioFileErrors() {}

  /** Java reports a path that leads through a file as missing. */
  static ErrorCode codeOf(Exception error, FileOperation<?> operation, FileSystem fileSystem) {
    ErrorCode code = codeOf(error);
    String path = code == ErrorCode.ENOENT ? operation.footprint().path(0) : null;
    Path parent = path == null ? null : NioNames.toPath(fileSystem, path).getParent();
    while (parent != null && !Files.exists(parent)) {
      parent = parent.getParent();
    }
    return parent == null || Files.isDirectory(parent) ? code : ErrorCode.ENOTDIR;
  }

  static ErrorCode codeOf(Exception error) {
    if (error instanceof DirectoryIteratorException wrapper && wrapper.getCause() != null) {
      return codeOf(wrapper.getCause());
    }
    for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) {
      ErrorCode code = BY_CLASS.get(type);
      if (code != null) {
        return code;
      }
    }
    String reason =
        error instanceof FileSystemException named ? named.getReason() : error.getMessage();
    return reason == null ? ErrorCode.EIO : codeOf(reason.toLowerCase(Locale.ROOT));
  }

  private static ErrorCode codeOf(String reason) {
    for (var entry : BY_WORDS.entrySet()) {
      if (reason.startsWith(entry.getKey())) {
        return entry.getValue();
      }
    }
    for (ErrorCode code : ErrorCode.values()) {
      if (reason.equals(code.description())) {
        return code;
      }
    }
    return ErrorCode.EIO;
  }
}
