package dev.gyre.sim.internal.services;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the kernel's list of sockets, so that a listener is found without being disturbed. */
final class OutsideListeners {
  /** As a little-endian kernel prints them: any address, 127.x.x.x in either family, and ::1. */
  private static final String LOOPBACK = "0{8}|0{32}|(0{16}FFFF0{4})?.{6}7F|0{24}010{6}";

  private OutsideListeners() {}

  /** Whether a real process listens on this TCP port of the loopback interface. */
  static boolean anyAt(int port) {
    Pattern listener = Pattern.compile(": (%s):%04X 0+:0+ 0A ".formatted(LOOPBACK, port));
    return Stream.of("/proc/net/tcp", "/proc/net/tcp6")
        .map(Path::of)
        .filter(Files::isReadable)
        .anyMatch(table -> has(table, listener));
  }

  private static boolean has(Path table, Pattern listener) {
    try (Stream<String> sockets = Files.lines(table)) {
      return sockets.anyMatch(listener.asPredicate());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
