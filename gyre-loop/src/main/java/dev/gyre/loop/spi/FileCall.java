package dev.gyre.loop.spi;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A file operation ready for {@code EventLoop.queueWork}, which recognises it and shows it as
 * {@link Work#fileOperation}.
 */
public record FileCall<T extends @Nullable Object>(FileOperation<T> operation, FileBackend files)
    implements Callable<T> {
  @Override
  public T call() {
    return operation.performOn(files);
  }
}
