package dev.gyre.linux;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.Terminal;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** A terminal's mode and size. */
final class TerminalControl {
  private static final CFunction GET_MODE = CFunction.returningInt("tcgetattr");
  private static final CFunction SET_MODE = CFunction.returningInt("tcsetattr");
  private static final CFunction MAKE_RAW = CFunction.returningInt("cfmakeraw");
  private static final CFunction IOCTL = CFunction.returningInt("ioctl");
  private static final int TERMIOS_BYTES = 64;
  private static final int OUTPUT_FLAGS = 4;
  private static final int TCSANOW = 0;
  private static final int TIOCGWINSZ = 0x5413;

  /** The last made raw comes first, as two may be the same terminal. */
  private static final Deque<TerminalControl> RAW = new ConcurrentLinkedDeque<>();

  private final int fd;
  private final ByteBuffer original = Scratch.allocate(TERMIOS_BYTES);
  private final ByteBuffer argument = Scratch.allocate(TERMIOS_BYTES);

  /** Set while the terminal is raw, so that the shell does not inherit it that way. */
  private @Nullable Thread restoreAtExit;

  TerminalControl(int fd) {
    this.fd = fd;
  }

  static boolean isAnyRaw() {
    return !RAW.isEmpty();
  }

  static void restoreAll() {
    RAW.forEach(TerminalControl::restore);
  }

  void setRawMode(boolean raw) {
    if (raw && restoreAtExit == null) {
      GET_MODE.callOrThrow(fd, Scratch.addressOf(original));
      long changed = Scratch.addressOf(argument.put(0, original, 0, TERMIOS_BYTES));
      MAKE_RAW.call(changed);
      // As in Node, raw concerns input only: a newline still returns the carriage.
      argument.putInt(OUTPUT_FLAGS, original.getInt(OUTPUT_FLAGS));
      restoreAtExit = new Thread(this::restore, "gyre-terminal-restore");
      Runtime.getRuntime().addShutdownHook(restoreAtExit);
      RAW.push(this);
      ProcessSignals.terminalModeChanged();
      try {
        SET_MODE.callOrThrow(fd, TCSANOW, changed);
      } catch (SystemException failure) {
        close();
        throw failure;
      }
    } else if (!raw) {
      close();
    }
  }

  Terminal.Size windowSize() {
    IOCTL.callOrThrow(fd, TIOCGWINSZ, Scratch.addressOf(argument));
    return new Terminal.Size(
        /* columns= */ Short.toUnsignedInt(argument.getShort(2)),
        /* rows= */ Short.toUnsignedInt(argument.getShort(0)));
  }

  void close() {
    if (restoreAtExit != null) {
      restore();
      RAW.remove(this);
      ProcessSignals.terminalModeChanged();
      try {
        Runtime.getRuntime().removeShutdownHook(restoreAtExit);
      } catch (IllegalStateException exiting) {
        // The hook is running, and does the same.
      }
      restoreAtExit = null;
    }
  }

  private void restore() {
    SET_MODE.callUninterrupted(fd, TCSANOW, Scratch.addressOf(original));
  }
}
