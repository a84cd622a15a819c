package dev.gyre.loop.nio;

import dev.gyre.loop.spi.FileNames;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * Converts between paths and {@link FileNames}. A Unix path holds bytes, but its text goes through
 * the JVM's locale, which loses some. Only its URI spells out every byte.
 */
final class NioNames {
  private static final HexFormat ESCAPES = HexFormat.of().withPrefix("%");

  private NioNames() {}

  static Path toPath(FileSystem fileSystem, String name) {
    if (isSafeAsText(fileSystem, name)) {
      return fileSystem.getPath(name);
    }
    var uri = new StringBuilder("file://");
    for (String part : name.split("/", -1)) {
      if (!part.isEmpty()) {
        uri.append('/').append(ESCAPES.formatHex(FileNames.encode(part)));
      }
    }
    Path rooted = Path.of(URI.create(uri.toString()));
    return name.startsWith("/") ? rooted : rooted.subpath(0, rooted.getNameCount());
  }

  static String toName(Path path) {
    String text = path.toString();
    if (isSafeAsText(path.getFileSystem(), text)) {
      return text;
    }
    String escaped = Path.of("/").resolve(path).toUri().getRawPath();
    // The URI of a directory gains a final slash.
    int end = escaped.length() - (escaped.endsWith("/") && !text.endsWith("/") ? 1 : 0);
    var bytes = new ByteArrayOutputStream();
    for (int i = path.isAbsolute() ? 0 : 1; i < end; ) {
      boolean isEscape = escaped.charAt(i) == '%';
      bytes.write(isEscape ? HexFormat.fromHexDigits(escaped, i + 1, i + 3) : escaped.charAt(i));
      i += isEscape ? 3 : 1;
    }
    return FileNames.decode(bytes.toByteArray());
  }

  /** The last part of a path, or nothing for a root. */
  static String lastName(Path path) {
    Path last = path.getFileName();
    return last == null ? "" : toName(last);
  }

  private static boolean isSafeAsText(FileSystem fileSystem, String name) {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) > 0x7F) {
        return File.separatorChar != '/' || !fileSystem.equals(FileSystems.getDefault());
      }
    }
    return true;
  }
}
