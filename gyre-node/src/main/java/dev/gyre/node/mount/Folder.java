package dev.gyre.node.mount;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder that scripts are loaded from: {@code path} itself, or {@code entry} in the jar there.
 */
public record Folder(Path path, @Nullable String entry) {
  private static final String WEBJARS = "META-INF/resources/webjars/";

  /** Takes a folder of any file system, or a jar or zip file. */
  public static Folder of(Path path) {
    try {
      Path real = path.toRealPath();
      if (Files.isDirectory(real)) {
        return new Folder(real, null);
      } else if (real.toString().matches("(?is).*\\.(jar|zip)")) {
        FileSystems.newFileSystem(real).close();
        return new Folder(real, "/");
      }
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot load scripts from " + path + ": " + e, e);
    }
    throw new IllegalArgumentException(path + " is not a folder, a jar or a zip file");
  }

  public static Folder onClassPath(ClassLoader loader, String name) {
    String resource = name.replaceAll("^/+|/+$", "");
    if (resource.isEmpty()) {
      throw new IllegalArgumentException("Name a folder: the class path has no single top");
    }
    URL url = loader.getResource(resource + "/");
    if (url == null) {
      throw new IllegalArgumentException("The class path has no folder " + resource);
    }
    try {
      return url.openConnection() instanceof JarURLConnection jar
          ? new Folder(Path.of(jar.getJarFileURL().toURI()), "/" + jar.getEntryName())
          : of(Path.of(url.toURI()));
    } catch (IOException | URISyntaxException e) {
      throw new IllegalArgumentException("Cannot load scripts from " + url + ": " + e, e);
    }
  }

  /** A WebJar keeps its package in a folder named for its version. */
  public static Folder ofWebJar(ClassLoader loader, String packageName) {
    Folder versions = onClassPath(loader, WEBJARS + packageName.replaceFirst("^@(.*)/", "$1__"));
    List<String> found = versions.list();
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          "The WebJar of " + packageName + " must hold one version, but has " + found);
    }
    return versions.entry == null
        ? new Folder(versions.path.resolve(found.get(0)), null)
        : new Folder(versions.path, versions.entry + found.get(0));
  }

  private List<String> list() {
    try (FileSystem jar = entry == null ? null : FileSystems.newFileSystem(path);
        Stream<Path> children = Files.list(jar == null ? path : jar.getPath(entry))) {
      return children.map(child -> child.getFileName().toString()).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether it is an ordinary folder, which needs no mounting. */
  public boolean isOnDisk() {
    return entry == null && path.getFileSystem().equals(FileSystems.getDefault());
  }
}
