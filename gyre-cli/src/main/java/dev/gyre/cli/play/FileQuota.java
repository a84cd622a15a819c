package dev.gyre.cli.play;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.DescriptorOperation.SendFile;
import dev.gyre.loop.spi.DescriptorOperation.Truncate;
import dev.gyre.loop.spi.DescriptorOperation.Write;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.NameOperation.CopyFile;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Gives a program a small disk, since its simulated files are held in the server's heap. */
final class FileQuota implements InvocationHandler {
  private final FileBackend files;
  private long bytesLeft = 32L << 20;

  private FileQuota(FileBackend files) {
    this.files = files;
  }

  static FileBackend over(FileBackend files) {
    return (FileBackend)
        Proxy.newProxyInstance(
            FileBackend.class.getClassLoader(),
            new Class<?>[] {FileBackend.class},
            new FileQuota(files));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    if (arguments != null && arguments[0] instanceof FileOperation<?> operation) {
      long growth = mostGrowthOf(operation);
      if (growth > bytesLeft) {
        throw operation.failure(ErrorCode.ENOSPC);
      }
      bytesLeft -= Math.max(0, growth);
    }
    try {
      return method.invoke(files, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private long mostGrowthOf(FileOperation<?> operation) {
    if (operation instanceof Write write) {
      return holeBefore(write) + write.buffers().stream().mapToLong(ByteBuffer::remaining).sum();
    } else if (operation instanceof Truncate truncate) {
      return truncate.length();
    } else if (operation instanceof SendFile send) {
      return send.length();
    }
    return operation instanceof CopyFile copy ? sizeOfSource(copy) : 0;
  }

  private long holeBefore(Write write) {
    return write.position() <= 0
        ? 0
        : Math.max(
            0, write.position() - files.stat(new Stat(FileTarget.descriptor(write.fd()))).size());
  }

  private long sizeOfSource(CopyFile copy) {
    try {
      return files.stat(new Stat(FileTarget.path(copy.from()))).size();
    } catch (SystemException unreadable) {
      return 0; // The copy fails too, and with its own name in the message.
    }
  }
}
