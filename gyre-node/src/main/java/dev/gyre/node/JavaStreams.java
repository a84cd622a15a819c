package dev.gyre.node;

import dev.gyre.engine.Args;
import dev.gyre.engine.Bytes;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Serves Java's streams to a script as Node's. Each read or write is one piece of pool work, made
 * when the script asks. A stream that the script leaves open is closed with the runtime.
 */
final class JavaStreams {
  private static final int CHUNK_BYTES = 64 * 1024;

  private final Bridge bridge;
  private final Set<Closeable> open = new HashSet<>();

  JavaStreams(Bridge bridge) {
    this.bridge = bridge;
  }

  void define(Exports exports) {
    exports.action("read", args -> later(() -> read(args.handle(0, InputStream.class)), args));
    exports.action("write", this::write);
    exports.action("close", this::close);
    exports.action("request", args -> args.handle(0, PublisherReader.class).request(args));
    exports.action("cancel", args -> args.handle(0, PublisherReader.class).close());
    bridge.guest.onClose(() -> Set.copyOf(open).forEach(this::closeAbandoned));
  }

  Object readable(InputStream input) {
    opened(input);
    return bridge.helper("fromInput", input).value(0);
  }

  Object writable(OutputStream output) {
    opened(output);
    return bridge.helper("fromOutput", output).value(0);
  }

  void opened(Closeable stream) {
    open.add(stream);
  }

  void closed(Closeable stream) {
    open.remove(stream);
  }

  private static byte @Nullable [] read(InputStream input) throws IOException {
    byte[] chunk = new byte[CHUNK_BYTES];
    int count = input.read(chunk);
    return count < 0 ? null : Arrays.copyOf(chunk, count);
  }

  private void write(Args args) {
    OutputStream output = args.handle(0, OutputStream.class);
    byte[] chunk = Bytes.readAll(args.bytes(2));
    later(
        () -> {
          output.write(chunk);
          output.flush();
          return null;
        },
        args);
  }

  private void close(Args args) {
    Closeable stream = args.handle(0, Closeable.class);
    later(
        () -> {
          stream.close();
          return null;
        },
        args,
        () -> closed(stream));
  }

  private void later(Callable<@Nullable Object> work, Args args) {
    later(work, args, () -> {});
  }

  /** The callback is at index 1. */
  private void later(Callable<@Nullable Object> work, Args args, Runnable afterwards) {
    JsFunction done = args.callback(1);
    bridge.guest.offload(
        work,
        (error, result) -> {
          afterwards.run();
          bridge.toScript.report(done, error, result);
        });
  }

  private void closeAbandoned(Closeable stream) {
    try {
      stream.close();
    } catch (IOException | RuntimeException e) {
      bridge.session.settings.logger().log(Level.WARNING, "Cannot close a script's stream", e);
    }
  }
}
