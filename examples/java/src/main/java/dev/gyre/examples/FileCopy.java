package dev.gyre.examples;

import static dev.gyre.loop.AsyncFiles.CURRENT_POSITION;

import dev.gyre.loop.AsyncFiles;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies a file of any size in 128 KiB of memory: {@code FileCopy FROM TO}.
 *
 * <p>One buffer is read while the other is written. The next read waits for both, so a slow disk or
 * pipe at either end holds the other end back.
 */
public final class FileCopy {
  private static final int CHUNK_BYTES = 64 * 1024;

  private final EventLoop loop;
  private final AsyncFiles fs;
  private int source;
  private int target;
  private long copied;

  private FileCopy(EventLoop loop) {
    this.loop = loop;
    this.fs = AsyncFiles.of(loop);
  }

  public static void main(String[] args) {
    if (args.length != 2) {
      System.err.println("Usage: FileCopy FROM TO");
      System.exit(2);
    }
    try (EventLoop loop = EventLoop.create()) {
      Promise.onUnhandledRejection(
          loop,
          error -> {
            System.err.println(error.getMessage());
            System.exit(1);
          });
      new FileCopy(loop)
          .copy(args[0], args[1])
          .thenAccept(bytes -> System.out.println("Copied " + bytes + " bytes"));
      loop.run();
    }
  }

  private Promise<Long> copy(String from, String to) {
    return open(from, "r")
        .thenAccept(fd -> source = fd)
        .thenCompose(opened -> open(to, "wx")) // Never overwrites.
        .thenAccept(fd -> target = fd)
        .thenCompose(
            opened ->
                pump(ByteBuffer.allocate(CHUNK_BYTES).flip(), ByteBuffer.allocate(CHUNK_BYTES)))
        .thenCompose(
            ended -> Promise.<@Nullable Void>ofCallback(loop, done -> fs.close(target, done)))
        .then(closed -> copied);
  }

  private Promise<Integer> open(String path, String flags) {
    return Promise.ofCallback(loop, done -> fs.open(path, flags, done));
  }

  private Promise<@Nullable Void> pump(ByteBuffer full, ByteBuffer empty) {
    Promise.Resolvers<@Nullable Void> end = Promise.withResolvers(loop);
    pump(full, empty, end);
    return end.promise();
  }

  /**
   * Each round reports to one promise: returning the next round's would chain them all in memory.
   */
  private void pump(ByteBuffer full, ByteBuffer empty, Promise.Resolvers<@Nullable Void> end) {
    Promise<Integer> read =
        Promise.ofCallback(loop, done -> fs.read(source, empty, CURRENT_POSITION, done));
    Promise.all(loop, List.of(read, writeAll(full)))
        .thenAccept(
            counts -> {
              copied += counts.get(0);
              if (counts.get(0) == 0) {
                end.resolve(null);
              } else {
                pump(empty.flip(), full.clear(), end);
              }
            })
        .catching(
            error -> {
              end.reject(error);
              return null;
            });
  }

  private Promise<Integer> writeAll(ByteBuffer bytes) {
    if (!bytes.hasRemaining()) {
      return Promise.resolve(loop, 0);
    }
    return Promise.<Integer>ofCallback(
            loop, done -> fs.write(target, bytes, CURRENT_POSITION, done))
        .thenCompose(count -> writeAll(bytes));
  }
}
