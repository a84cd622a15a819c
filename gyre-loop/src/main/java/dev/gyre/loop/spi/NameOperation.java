package dev.gyre.loop.spi;

import static dev.gyre.loop.spi.FileTarget.path;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import org.jspecify.annotations.Nullable;

/** The operations that make, move, resolve or remove a name. */
public sealed interface NameOperation<T extends @Nullable Object> extends FileOperation<T> {
  /** A file that {@link MakeTempFile} made. */
  record TempFile(String path, int fd) {}

  /** Moves a name, replacing what the new name stood for. */
  record Rename(String from, String to) implements NameOperation<@Nullable Void> {
    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.rename(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing("rename", FileTarget.link(from), FileTarget.link(to));
    }
  }

  /** Removes a name that is not a directory's. */
  record Unlink(String path) implements NameOperation<@Nullable Void> {
    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.unlink(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing("unlink", FileTarget.link(path));
    }
  }

  /** Gives a file one more name. */
  record HardLink(String existing, String path) implements NameOperation<@Nullable Void> {
    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.hardLink(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing("link", FileTarget.link(existing), FileTarget.link(path));
    }
  }

  /** Makes a symbolic link at {@code path} that holds {@code content}. */
  record SymbolicLink(String content, String path) implements NameOperation<@Nullable Void> {
    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.symbolicLink(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing("symlink", FileTarget.link(path));
    }

    @Override
    public SystemException failure(ErrorCode code) {
      return new SystemException(code, "symlink", content, path);
    }
  }

  /** Gives what a symbolic link holds. */
  record ReadLink(String path) implements NameOperation<String> {
    @Override
    public String performOn(FileBackend files) {
      return files.readLink(this);
    }

    @Override
    public Footprint footprint() {
      return Footprint.reading("readlink", FileTarget.link(path));
    }
  }

  /** Gives the absolute path with every link and dot resolved. */
  record RealPath(String path) implements NameOperation<String> {
    @Override
    public String performOn(FileBackend files) {
      return files.realPath(this);
    }

    @Override
    public Footprint footprint() {
      return Footprint.reading("realpath", FileTarget.path(path));
    }
  }

  /** Copies content and permissions. A copy that fails midway is removed. */
  record CopyFile(String from, String to, int flags) implements NameOperation<@Nullable Void> {
    /** Fails if the destination exists. */
    public static final int EXCLUSIVE = 1;

    /** Shares the blocks of the source where the file system can. */
    public static final int CLONE = 2;

    /** Fails unless the blocks can be shared. */
    public static final int CLONE_ONLY = 4;

    private static final int SET_UID = 04000;
    private static final int SET_GID = 02000;

    /**
     * The mode of a copy. It takes its source's owner and group where the system allows that, and a
     * set-ID bit must never come to stand for anyone else.
     */
    public static int modeOfCopy(int sourceMode, boolean sameOwner, boolean sameGroup) {
      return sourceMode & ~(sameOwner ? 0 : SET_UID) & ~(sameGroup ? 0 : SET_GID);
    }

    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.copyFile(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing("copyfile", FileTarget.path(from), FileTarget.path(to));
    }
  }

  /** Makes and opens a private file, named as by {@link MakeTempDirectory}. */
  record MakeTempFile(String prefix) implements NameOperation<TempFile> {
    @Override
    public TempFile performOn(FileBackend files) {
      return files.makeTempFile(this);
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing("mkstemp", FileTarget.link(prefix + TEMP_SUFFIX));
    }
  }
}
