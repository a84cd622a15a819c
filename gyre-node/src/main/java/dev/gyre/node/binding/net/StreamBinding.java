package dev.gyre.node.binding.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NodeError;
import dev.gyre.loop.Descriptors;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Handle;
import dev.gyre.loop.IoHandle;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TcpSocket;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reading, writing and closing any stream of the loop. A closed one is passed as null. */
public final class StreamBinding implements Binding {
  /** A stream's callbacks, in the asynchronous context where the stream was made. */
  private record Reader(JsFunction onData, JsFunction onEnd) implements Consumer<ByteBuffer> {
    @Override
    public void accept(ByteBuffer lent) {
      onData.call(lent);
    }
  }

  private final NodeInstance node;

  public StreamBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("open", this::open);
    exports.function("reader", this::reader);
    exports.action("startReading", StreamBinding::startReading);
    exports.action("stopReading", args -> args.handle(0, StreamHandle.class).pause());
    exports.function("write", args -> write(args, 3, args, 1, 1));
    exports.function("writeAll", StreamBinding::writeAll);
    exports.function("shutdown", StreamBinding::shutdown);
    exports.action("close", this::close);
    exports.action("setReferenced", StreamBinding::setReferenced);
    exports.function(
        "queuedBytes", args -> (double) args.handle(0, StreamHandle.class).queuedBytes());
    exports.function("descriptor", args -> args.handle(0, IoHandle.class).descriptor());
    exports.function("describeError", args -> describe(ErrorCode.valueOf(args.string(0))));
  }

  private Reader reader(Args args) {
    Reader reader = new Reader(args.listener(1), args.listener(2));
    Handle owner = args.handle(0, Handle.class);
    node.listeners().tie(owner, reader.onData());
    node.listeners().tie(owner, reader.onEnd());
    return reader;
  }

  private Map<String, Object> open(Args args) {
    int descriptor = Addresses.permitted(node, args.int32(0));
    Descriptors.Kind kind = Descriptors.kindOf(node.loop(), descriptor);
    return switch (kind) {
      case TCP -> Map.of("stream", TcpSocket.open(node.loop(), descriptor), "isPipe", false);
      case PIPE -> Map.of("stream", Pipe.open(node.loop(), descriptor), "isPipe", true);
      default -> throw unsupported(kind);
    };
  }

  static NodeError unsupported(Descriptors.Kind kind) {
    return new NodeError(
        NodeError.Type.TYPE_ERROR,
        "ERR_INVALID_FD_TYPE",
        "Unsupported fd type: " + (kind == Descriptors.Kind.TERMINAL ? "TTY" : kind));
  }

  private static void startReading(Args args) {
    StreamHandle stream = args.handle(0, StreamHandle.class);
    Reader reader = args.handle(1, Reader.class);
    if (!stream.isClosing()) {
      stream.onError(error -> reader.onEnd().call(error));
      stream.read(reader, reader.onEnd());
    }
  }

  private static StreamHandle writable(Args args) {
    StreamHandle stream = args.isNullish(0) ? null : args.handle(0, StreamHandle.class);
    if (stream == null || stream.isClosing()) {
      throw new SystemException(ErrorCode.EBADF, "write");
    }
    return stream;
  }

  /** Reads bytes, or else well-formed text followed by whether it is Latin-1 rather than UTF-8. */
  private static ByteBuffer bytes(Args args, int index) {
    if (!args.isString(index)) {
      return args.bytes(index);
    }
    String text = args.string(index);
    if (!args.bool(index + 1)) {
      return ByteBuffer.wrap(text.getBytes(UTF_8));
    }
    // Node keeps the low byte of a character where the JDK would write a question mark.
    byte[] lowBytes = new byte[text.length()];
    for (int i = 0; i < lowBytes.length; i++) {
      lowBytes[i] = (byte) text.charAt(i);
    }
    return ByteBuffer.wrap(lowBytes);
  }

  private static double writeAll(Args args) {
    Args parts = args.array(1);
    return write(args, 2, parts, 0, parts.count() / 2);
  }

  /** Returns the length, negated if some had to be queued. Only then is the callback used. */
  private static double write(Args args, int callbackIndex, Args parts, int first, int count) {
    StreamHandle stream = writable(args);
    ByteBuffer[] data = new ByteBuffer[count];
    long length = 0;
    for (int i = 0; i < count; i++) {
      data[i] = bytes(parts, first + 2 * i);
      length += data[i].remaining();
    }
    if (length == 0 || stream.tryWrite(data) == length) {
      return (double) length;
    }
    JsFunction done = args.callback(callbackIndex);
    for (int i = 0; i < count; i++) {
      if (!parts.isString(first + 2 * i)) {
        data[i] = parts.pin(first + 2 * i, done).position(data[i].position());
      }
    }
    stream.write(data, (error, nothing) -> done.call(error));
    return (double) -length;
  }

  /** Returns the error, if there is one at once. Only if not is the callback used. */
  private static @Nullable SystemException shutdown(Args args) {
    if (args.isNullish(0) || args.handle(0, Handle.class).isClosing()) {
      return new SystemException(ErrorCode.ENOTCONN, "shutdown");
    }
    JsFunction done = args.callback(1);
    args.handle(0, StreamHandle.class).shutdown((error, nothing) -> done.call(error));
    return null;
  }

  private void close(Args args) {
    Handle handle = args.isNullish(0) ? null : args.handle(0, Handle.class);
    if (handle != null) {
      node.listeners().release(handle);
    }
    if (handle == null || handle.isClosing()) {
      // With nothing left to close, a handle of any kind brings the callback to the close phase.
      handle = node.loop().newTimer(() -> {});
    }
    if (args.isNullish(1)) {
      handle.close();
    } else {
      handle.close(args.callback(1));
    }
  }

  private static void setReferenced(Args args) {
    Handle handle = args.handle(0, Handle.class);
    if (args.bool(1)) {
      handle.ref();
    } else {
      handle.unref();
    }
  }

  private static Map<String, Object> describe(ErrorCode code) {
    return Map.of("errno", code.errno(), "description", code.description());
  }
}
