package dev.gyre.node.mount;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.nio.NioFiles;
import dev.gyre.loop.spi.AttributeOperation.Access;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DescriptorOperation.Read;
import dev.gyre.loop.spi.DirectoryOperation.OpenDirectory;
import dev.gyre.loop.spi.DirectoryOperation.ReadDirectory;
import dev.gyre.loop.spi.DirectoryOperation.ScanDirectory;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.NameOperation.ReadLink;
import dev.gyre.loop.spi.NameOperation.RealPath;
import dev.gyre.loop.spi.OpenFlags;
import dev.gyre.node.mount.Mounts.Place;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Sends each file operation to the mounted folder that it names, or else to the real files. Each
 * program opens its jars for itself, because an interrupted read closes a jar for all its readers.
 */
final class MountedFiles {
  /** Far above any descriptor that the kernel gives out. */
  private static final int FIRST_DESCRIPTOR = 1 << 30;

  private static final int WRITE_ACCESS = 2;

  private record Source(NioFiles files, String top) {}

  private record OpenFile(NioFiles files, int fd) {}

  private final Mounts mounts;
  private final FileBackend real;
  private final Map<Folder, Source> sources = new HashMap<>();
  private final List<FileSystem> jars = new ArrayList<>();
  private final Map<Integer, OpenFile> openFiles = new ConcurrentHashMap<>();

  MountedFiles(Mounts mounts, FileBackend real) {
    this.mounts = mounts;
    this.real = real;
  }

  /** Nearly every method takes one operation, which says what it touches. */
  FileBackend asBackend() {
    return (FileBackend)
        Proxy.newProxyInstance(
            FileBackend.class.getClassLoader(), new Class<?>[] {FileBackend.class}, this::route);
  }

  private @Nullable Object route(Object proxy, Method method, Object @Nullable [] arguments)
      throws ReflectiveOperationException {
    if (arguments != null && arguments[0] instanceof FileOperation<?> operation) {
      return perform(operation);
    } else if (method.getName().equals("close")) {
      close();
      return null;
    }
    return method.invoke(real, arguments);
  }

  private @Nullable Object perform(FileOperation<?> operation) {
    for (FileTarget target : operation.footprint().targets()) {
      try {
        if (target instanceof FileTarget.Named named && mounts.holds(named.path())) {
          return onPath(operation, named.path());
        } else if (target instanceof FileTarget.Descriptor open && open.fd() >= FIRST_DESCRIPTOR) {
          return onDescriptor(operation, open.fd());
        }
      } catch (SystemException inside) {
        throw operation.failure(inside.code());
      }
    }
    return operation.performOn(real);
  }

  private @Nullable Object onPath(FileOperation<?> operation, String path) {
    Place place = mounts.find(path);
    if (place == null && operation instanceof Stat) {
      place = mounts.above(path);
    }
    if (place == null) {
      throw operation.failure(ErrorCode.EACCES);
    }
    Source source = sourceOf(place.folder(), operation);
    NioFiles files = source.files;
    String inner = source.top + place.rest();
    if (operation instanceof Stat) {
      return files.stat(new Stat(FileTarget.path(inner)));
    } else if (operation instanceof Open open && !OpenFlags.writes(open.flags())) {
      return opened(files, files.open(new Open(inner, open.flags(), 0)));
    } else if (operation instanceof Access access && (access.mode() & WRITE_ACCESS) == 0) {
      return new Access(inner, access.mode()).performOn(files);
    } else if (operation instanceof RealPath) {
      files.access(new Access(inner, 0));
      return place.point() + place.rest();
    } else if (operation instanceof ScanDirectory) {
      return files.scanDirectory(new ScanDirectory(inner));
    } else if (operation instanceof OpenDirectory) {
      return opened(files, files.openDirectory(new OpenDirectory(inner)));
    }
    throw operation.failure(operation instanceof ReadLink ? ErrorCode.EINVAL : ErrorCode.EROFS);
  }

  private @Nullable Object onDescriptor(FileOperation<?> operation, int fd) {
    OpenFile file = operation instanceof Close ? openFiles.remove(fd) : openFiles.get(fd);
    if (file != null) {
      if (operation instanceof Read read) {
        return file.files.read(new Read(file.fd, read.buffers(), read.position()));
      } else if (operation instanceof Stat) {
        return file.files.stat(new Stat(FileTarget.descriptor(file.fd)));
      } else if (operation instanceof ReadDirectory read) {
        return file.files.readDirectory(new ReadDirectory(file.fd, read.limit()));
      } else if (operation instanceof Close) {
        return new Close(file.fd).performOn(file.files);
      }
    }
    throw operation.failure(ErrorCode.EBADF);
  }

  private int opened(NioFiles files, int innerFd) {
    int fd = FIRST_DESCRIPTOR;
    while (openFiles.putIfAbsent(fd, new OpenFile(files, innerFd)) != null) {
      fd++;
    }
    return fd;
  }

  private synchronized Source sourceOf(Folder folder, FileOperation<?> operation) {
    try {
      Source source = sources.get(folder);
      if (source == null) {
        source = open(folder);
        sources.put(folder, source);
      }
      return source;
    } catch (IOException unreadableJar) {
      throw operation.failure(ErrorCode.EIO);
    }
  }

  private Source open(Folder folder) throws IOException {
    String entry = folder.entry();
    if (entry == null) {
      return new Source(new NioFiles(folder.path().getFileSystem()), folder.path().toString());
    }
    FileSystem jar = FileSystems.newFileSystem(folder.path());
    jars.add(jar);
    return new Source(new NioFiles(jar), entry);
  }

  private synchronized void close() {
    sources.values().forEach(source -> source.files.close());
    try {
      for (FileSystem jar : jars) {
        jar.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
