package dev.gyre.sim.internal.files;

import dev.gyre.loop.FileType;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.nio.NioFiles;
import dev.gyre.loop.spi.DescriptorOperation;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DescriptorOperation.Write;
import dev.gyre.loop.spi.DirectoryOperation.MakeDirectory;
import dev.gyre.loop.spi.DirectoryOperation.MakeTempDirectory;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.NameOperation.SymbolicLink;
import dev.gyre.loop.spi.OpenFlags;
import java.nio.ByteBuffer;
import java.nio.file.FileSystems;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A copy of what a run wrote, in a folder that stands for the root of the file system. */
public final class KeptFiles {
  private final FileBackend disk = new NioFiles(FileSystems.getDefault());
  private final String parent;
  private final Set<String> directories = new HashSet<>(Set.of(""));
  private final List<String> removed = new ArrayList<>();
  private final List<String> withOtherAttributes = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private @Nullable String folder;

  private KeptFiles(String parent) {
    this.parent = parent;
  }

  static KeptFiles of(List<Change> changes, String parent) {
    KeptFiles kept = new KeptFiles(parent);
    changes.forEach(kept::add);
    return kept;
  }

  /** Null if nothing was written, or if no folder could be made. */
  public @Nullable String folder() {
    return folder;
  }

  public List<String> removed() {
    return removed;
  }

  /** The names whose mode or owner changed, and nothing else. */
  public List<String> withOtherAttributes() {
    return withOtherAttributes;
  }

  /** For each name that could not be kept, the name and the reason. */
  public List<String> failures() {
    return failures;
  }

  private void add(Change change) {
    Inode inode = change.now();
    if (inode == null) {
      removed.add(change.path());
    } else if (change.keepsContent()) {
      withOtherAttributes.add(change.path());
    } else {
      try {
        copy(inode, change.path());
      } catch (SystemException failure) {
        failures.add(change.path() + " (" + failure.getMessage() + ")");
      }
    }
  }

  private void copy(Inode inode, String path) {
    if (folder == null) {
      folder = disk.makeTempDirectory(new MakeTempDirectory(parent + "/gyre-files-"));
    }
    makeDirectories(folder, inode.isDirectory() ? path : parentOf(path));
    if (inode.type == FileType.SYMBOLIC_LINK) {
      disk.symbolicLink(new SymbolicLink(inode.linkText, folder + path));
    } else if (inode.type == FileType.FILE) {
      // The copy is the user's to read, and never runs as its owner.
      int mode = (inode.permissions & 0777) | 0400;
      int fd = disk.open(new Open(folder + path, OpenFlags.parse("wx"), mode));
      try {
        inode.content.forEachChunk(chunk -> writeFully(fd, chunk));
      } finally {
        disk.close(new Close(fd));
      }
    }
  }

  private void makeDirectories(String root, String path) {
    if (!directories.contains(path)) {
      makeDirectories(root, parentOf(path));
      disk.makeDirectory(new MakeDirectory(root + path, 0777));
      directories.add(path);
    }
  }

  private void writeFully(int fd, ByteBuffer bytes) {
    while (bytes.hasRemaining()) {
      int count = disk.write(new Write(fd, List.of(bytes), DescriptorOperation.CURRENT_POSITION));
      bytes.position(bytes.position() + count);
    }
  }

  private static String parentOf(String path) {
    return path.substring(0, path.lastIndexOf('/'));
  }
}
