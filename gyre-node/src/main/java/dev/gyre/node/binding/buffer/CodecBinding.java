package dev.gyre.node.binding.buffer;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Ledger;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.nio.ByteBuffer;

/** Turns text into bytes and back. An encoding is given by its position in {@link Encoding}. */
public final class CodecBinding implements Binding {
  private static final Encoding[] ENCODINGS = Encoding.values();

  private final Ledger ledger;

  public CodecBinding(NodeInstance node) {
    ledger = node.ledger();
  }

  @Override
  public void define(Exports exports) {
    exports.function("encode", args -> ENCODINGS[args.int32(0)].encode(args.string(1)));
    exports.function("write", CodecBinding::write);
    exports.function("decode", this::decode);
    exports.function("utf8Length", args -> utf8Length(args.string(0)));
  }

  /** (encoding, text, target, offset, room): writes what fits, and gives the number of bytes. */
  private static int write(Args args) {
    Encoding encoding = ENCODINGS[args.int32(0)];
    byte[] encoded = encoding.encode(args.string(1));
    ByteBuffer target = args.bytes(2);
    int room = args.int32(4);
    int count = encoded.length <= room ? encoded.length : encoding.cutPoint(encoded, room);
    target.put(target.position() + args.int32(3), encoded, 0, count);
    return count;
  }

  /** (encoding, source, start, end) */
  private String decode(Args args) {
    Encoding encoding = ENCODINGS[args.int32(0)];
    ByteBuffer source = args.bytes(1);
    int start = source.position() + args.int32(2);
    int end = source.position() + args.int32(3);
    ledger.require((encoding == Encoding.HEX ? 2L : 1L) * (end - start));
    if (source.hasArray()) {
      int base = source.arrayOffset();
      return encoding.decode(source.array(), base + start, base + end);
    }
    byte[] copy = new byte[end - start];
    source.get(start, copy);
    return encoding.decode(copy, 0, copy.length);
  }

  /** The text is well formed, so each surrogate is half of a four-byte character. */
  private static int utf8Length(String text) {
    int length = text.length();
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if (unit >= 0x80) {
        length += unit < 0x800 || Character.isSurrogate(unit) ? 1 : 2;
      }
    }
    return length;
  }
}
