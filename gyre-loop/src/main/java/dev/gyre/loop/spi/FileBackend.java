package dev.gyre.loop.spi;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.FileEvent;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.VolumeStats;
import java.util.List;
import java.util.function.Consumer;

/**
 * A file system, as a backend supplies it. Each method performs one {@link FileOperation}, whose
 * record says what it does; blocks until it is done; is safe from any thread; and fails by throwing
 * {@link FileOperation#failure}. A private layer is a {@code FileBackend} that wraps another.
 */
public interface FileBackend extends AutoCloseable {
  int open(DescriptorOperation.Open operation);

  void close(DescriptorOperation.Close operation);

  int read(DescriptorOperation.Read operation);

  int write(DescriptorOperation.Write operation);

  long sendFile(DescriptorOperation.SendFile operation);

  void truncate(DescriptorOperation.Truncate operation);

  void sync(DescriptorOperation.Sync operation);

  FileStats stat(AttributeOperation.Stat operation);

  VolumeStats statVolume(AttributeOperation.StatVolume operation);

  void access(AttributeOperation.Access operation);

  void changeMode(AttributeOperation.ChangeMode operation);

  void changeOwner(AttributeOperation.ChangeOwner operation);

  void changeTimes(AttributeOperation.ChangeTimes operation);

  void rename(NameOperation.Rename operation);

  void unlink(NameOperation.Unlink operation);

  void hardLink(NameOperation.HardLink operation);

  void symbolicLink(NameOperation.SymbolicLink operation);

  String readLink(NameOperation.ReadLink operation);

  String realPath(NameOperation.RealPath operation);

  void copyFile(NameOperation.CopyFile operation);

  NameOperation.TempFile makeTempFile(NameOperation.MakeTempFile operation);

  void makeDirectory(DirectoryOperation.MakeDirectory operation);

  String makeTempDirectory(DirectoryOperation.MakeTempDirectory operation);

  void removeDirectory(DirectoryOperation.RemoveDirectory operation);

  List<DirectoryEntry> scanDirectory(DirectoryOperation.ScanDirectory operation);

  int openDirectory(DirectoryOperation.OpenDirectory operation);

  List<DirectoryEntry> readDirectory(DirectoryOperation.ReadDirectory operation);

  /** Ends a {@link #watch}. An event already on its way may still arrive. */
  interface Watch {
    void cancel();
  }

  /**
   * Tells {@code listener}, on any thread and in order, what happens to a file or to the entries of
   * a directory.
   */
  Watch watch(String path, Consumer<FileEvent> listener);

  /** Leaves a descriptor for its new owner, such as a pipe handle, to close. */
  void disown(int fd);

  /** Releases the descriptors and watches that were opened here and are still open. */
  @Override
  void close();
}
