package dev.gyre.node.binding.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The C library of this process. Packages choose between their add-ons by it. */
final class Glibc {
  private static final Pattern FILE = Pattern.compile("/.*/libc(-[\\d.]+\\.so|\\.so\\.6)");
  private static final Pattern BANNER = Pattern.compile(" release version (\\d+\\.\\d+)");

  private Glibc() {}

  /** Null where the library is another. */
  static @Nullable String version() {
    try {
      Matcher file = FILE.matcher(Files.readString(Path.of("/proc/self/maps"), ISO_8859_1));
      if (!file.find()) {
        return null;
      }
      Matcher banner = BANNER.matcher(Files.readString(Path.of(file.group()), ISO_8859_1));
      return banner.find() ? banner.group(1) : null;
    } catch (IOException notLinux) {
      return null;
    }
  }
}
