package dev.gyre.loop.spi;

import java.util.Objects;

/** What a {@link FileOperation} acts on. */
public sealed interface FileTarget {
  /** A path, whose last name is followed if it is a symbolic link and {@code followLink} is set. */
  record Named(String path, boolean followLink) implements FileTarget {
    public Named {
      Objects.requireNonNull(path, "path");
    }

    @Override
    public String toString() {
      return path;
    }
  }

  /** An open file or directory. */
  record Descriptor(int fd) implements FileTarget {
    @Override
    public String toString() {
      return "fd " + fd;
    }
  }

  static FileTarget path(String path) {
    return new Named(path, true);
  }

  /** The name itself, even if it is a symbolic link. */
  static FileTarget link(String path) {
    return new Named(path, false);
  }

  static FileTarget descriptor(int fd) {
    return new Descriptor(fd);
  }

  /** Turns {@code stat} into {@code lstat} or {@code fstat}, as suits this target. */
  default String variantOf(String syscall) {
    if (this instanceof Named named) {
      return named.followLink() ? syscall : "l" + syscall;
    }
    return "f" + syscall;
  }
}
