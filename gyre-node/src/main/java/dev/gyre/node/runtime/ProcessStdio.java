package dev.gyre.node.runtime;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** The real standard streams, unbuffered, so that nothing is lost when the process ends. */
final class ProcessStdio implements Stdio {
  private static final long RETRY_NANOS = 200_000;

  private final FileChannel out = new FileOutputStream(FileDescriptor.out).getChannel();
  private final FileChannel err = new FileOutputStream(FileDescriptor.err).getChannel();

  @Override
  public void write(int fd, ByteBuffer bytes) {
    FileChannel channel = fd == 1 ? out : err;
    try {
      while (bytes.hasRemaining()) {
        // Another process may have made a shared pipe non-blocking.
        if (channel.write(bytes) == 0) {
          LockSupport.parkNanos(RETRY_NANOS);
        }
      }
    } catch (IOException e) {
      throw new SystemException(codeOf(e), "write");
    }
  }

  private static ErrorCode codeOf(IOException failure) {
    return Arrays.stream(ErrorCode.values())
        .filter(code -> code.description().equalsIgnoreCase(failure.getMessage()))
        .findFirst()
        .orElse(ErrorCode.EIO);
  }

  @Override
  public InputStream input() {
    return System.in;
  }

  @Override
  public boolean isProcess() {
    return true;
  }

  @Override
  public boolean isTerminal(int fd) {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + fd)).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException noSuchDescriptor) {
      return false;
    }
  }
}
