package dev.gyre.loop.spi;

import static dev.gyre.loop.spi.FileTarget.path;

import dev.gyre.loop.DirectoryEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations that make, list or remove a directory. */
public sealed interface DirectoryOperation<T extends @Nullable Object> extends FileOperation<T> {
  /** Makes one directory. */
  record MakeDirectory(String path, int mode) implements DirectoryOperation<@Nullable Void> {
    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.makeDirectory(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing("mkdir", FileTarget.link(path));
    }
  }

  /**
   * Makes a private directory named by the prefix and six random characters, and gives its path.
   */
  record MakeTempDirectory(String prefix) implements DirectoryOperation<String> {
    @Override
    public String performOn(FileBackend files) {
      return files.makeTempDirectory(this);
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing("mkdtemp", FileTarget.link(prefix + TEMP_SUFFIX));
    }
  }

  /** Removes an empty directory. */
  record RemoveDirectory(String path) implements DirectoryOperation<@Nullable Void> {
    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.removeDirectory(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing("rmdir", FileTarget.link(path));
    }
  }

  /** Lists a whole directory in {@link FileNames#ORDER}, without {@code .} and {@code ..}. */
  record ScanDirectory(String path) implements DirectoryOperation<List<DirectoryEntry>> {
    @Override
    public List<DirectoryEntry> performOn(FileBackend files) {
      return files.scanDirectory(this);
    }

    @Override
    public Footprint footprint() {
      return Footprint.reading("scandir", FileTarget.path(path));
    }
  }

  /** Opens a directory for {@link ReadDirectory} and gives its descriptor. */
  record OpenDirectory(String path) implements DirectoryOperation<Integer> {
    @Override
    public Integer performOn(FileBackend files) {
      return files.openDirectory(this);
    }

    @Override
    public Footprint footprint() {
      return Footprint.reading("opendir", FileTarget.path(path));
    }
  }

  /** Gives up to {@code limit} more entries, in no particular order: none at the end. */
  record ReadDirectory(int fd, int limit) implements DirectoryOperation<List<DirectoryEntry>> {
    @Override
    public List<DirectoryEntry> performOn(FileBackend files) {
      return files.readDirectory(this);
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing("readdir", FileTarget.descriptor(fd));
    }
  }
}
