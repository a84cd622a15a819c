package dev.gyre.loop.spi;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One of libuv's file requests, as data: a schedule search reads it to tell which requests commute.
 * Paths are text as {@link FileNames} defines it, and a relative one starts at the process's
 * working directory.
 *
 * @param <T> the type of the result
 */
public sealed interface FileOperation<T extends @Nullable Object>
    permits AttributeOperation, DescriptorOperation, DirectoryOperation, NameOperation {

  /** Stands in a target for the random end of a temporary name. */
  String TEMP_SUFFIX = "XXXXXX";

  /**
   * What an operation touches. Two operations that change nothing commute.
   *
   * @param syscall the name that Node gives the operation in errors
   * @param changes whether it may change a target, be it only a descriptor's position
   */
  record Footprint(String syscall, List<FileTarget> targets, boolean changes) {
    static Footprint reading(String syscall, FileTarget... targets) {
      return new Footprint(syscall, List.of(targets), false);
    }

    static Footprint changing(String syscall, FileTarget... targets) {
      return new Footprint(syscall, List.of(targets), true);
    }

    /** The path of one target, or null if there is no such target or it is a descriptor. */
    public @Nullable String path(int index) {
      return index < targets.size() && targets.get(index) instanceof FileTarget.Named named
          ? named.path()
          : null;
    }

    @Override
    public String toString() {
      return targets.stream()
          .map(FileTarget::toString)
          .collect(Collectors.joining(" -> ", syscall + " ", ""));
    }
  }

  /** Does it now, on the calling thread. */
  T performOn(FileBackend files);

  Footprint footprint();

  /** The exception by which this operation fails. */
  default SystemException failure(ErrorCode code) {
    Footprint footprint = footprint();
    return new SystemException(code, footprint.syscall(), footprint.path(0), footprint.path(1));
  }
}
