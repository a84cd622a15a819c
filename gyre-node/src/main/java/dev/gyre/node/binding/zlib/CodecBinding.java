package dev.gyre.node.binding.zlib;

import dev.gyre.engine.Args;
import dev.gyre.engine.Bytes;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.zip.CRC32;

/** Gives {@code zlib} its codecs, to be run at once or on the pool. */
public final class CodecBinding implements Binding {
  private static final int CRC32_POLYNOMIAL = 0xedb88320;

  private final NodeInstance node;
  private final Set<CodecSession> sessions = Collections.newSetFromMap(new WeakHashMap<>());

  public CodecBinding(NodeInstance node) {
    this.node = node;
    node.onClose(() -> sessions.forEach(CodecSession::abandon));
  }

  @Override
  public void define(Exports exports) {
    exports.function(
        "deflateEncoder",
        args ->
            open(
                new DeflateEncoder(
                    container(args), args.int32(2), args.int32(3), args.int32(4), copy(args, 1))));
    exports.function(
        "deflateDecoder",
        args -> open(new DeflateDecoder(container(args), args.int32(2), copy(args, 1))));
    exports.function(
        "brotliEncoder",
        args ->
            open(OptionalCodec.BROTLI.open(() -> Brotli.encoder(parameters(args), copy(args, 1)))));
    exports.function(
        "brotliDecoder",
        args -> open(OptionalCodec.BROTLI.open(() -> Brotli.decoder(copy(args, 1)))));
    exports.function(
        "zstdEncoder",
        args ->
            open(
                OptionalCodec.ZSTANDARD.open(
                    () -> Zstandard.encoder(parameters(args), copy(args, 1), args.int64(2)))));
    exports.function(
        "zstdDecoder",
        args ->
            open(
                OptionalCodec.ZSTANDARD.open(
                    () -> Zstandard.decoder(parameters(args), copy(args, 1)))));
    exports.function(
        "process", args -> session(args).process(args.bytes(2), args.bytes(3), flush(args)));
    exports.function("hasBrotli", args -> OptionalCodec.BROTLI.isPresent());
    exports.action("processLater", this::processLater);
    exports.action("tune", args -> session(args).tune(args.int32(1), args.int32(2)));
    exports.action("close", args -> close(session(args)));
    exports.function("crc32", args -> (double) crc32(args.bytes(0), args.int32(1)));
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return function.equals("process");
  }

  private void processLater(Args args) {
    JsFunction done = args.callback(4);
    CodecSession session = session(args);
    Codec.Flush flush = flush(args);
    ByteBuffer input = args.pin(2, done);
    ByteBuffer output = args.pin(3, done);
    node.loop()
        .queueWork(
            () -> session.process(input, output, flush), (error, left) -> done.call(error, left));
  }

  private CodecSession open(Codec codec) {
    CodecSession session = new CodecSession(codec, node.ledger());
    sessions.add(session);
    return session;
  }

  private void close(CodecSession session) {
    sessions.remove(session);
    session.close();
  }

  private static Codec.Flush flush(Args args) {
    return Codec.Flush.valueOf(args.string(1));
  }

  private static CodecSession session(Args args) {
    return args.handle(0, CodecSession.class);
  }

  private static Container container(Args args) {
    return Container.valueOf(args.string(0));
  }

  /** Reads keys and values in turn. */
  private static Map<Integer, Integer> parameters(Args args) {
    Args list = args.array(0);
    Map<Integer, Integer> parameters = new LinkedHashMap<>();
    for (int i = 0; i < list.count(); i += 2) {
      parameters.put(list.int32(i), list.int32(i + 1));
    }
    return parameters;
  }

  private static byte[] copy(Args args, int index) {
    return Bytes.readAll(args.bytes(index));
  }

  /**
   * {@link CRC32} cannot be given a starting value, so it is first fed the four bytes whose
   * checksum is that value. They are found by running its register backwards.
   */
  private static long crc32(ByteBuffer data, int start) {
    int register = ~start;
    for (int bit = 0; bit < Integer.SIZE; bit++) {
      register = register < 0 ? (register ^ CRC32_POLYNOMIAL) << 1 | 1 : register << 1;
    }
    CRC32 crc = new CRC32();
    crc.update(ByteBuffer.allocate(Integer.BYTES).putInt(Integer.reverseBytes(~register)).flip());
    crc.update(data);
    return crc.getValue();
  }
}
