package dev.gyre.node.binding.buffer;

import dev.gyre.engine.Exports;
import dev.gyre.node.runtime.Binding;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/** The JDK's charsets, for {@code TextDecoder}. */
public final class DecoderBinding implements Binding {
  @Override
  public void define(Exports exports) {
    exports.function("open", args -> new Decoder(Charset.forName(args.string(0)), args.bool(1)));
    exports.function(
        "decode", args -> args.handle(0, Decoder.class).decode(args.bytes(1), args.bool(2)));
  }

  private static final class Decoder {
    private final CharsetDecoder decoder;
    private final boolean fatal;
    private final boolean singleByte;
    private final boolean utf16;
    private ByteBuffer unfinished = ByteBuffer.allocate(0);

    Decoder(Charset charset, boolean fatal) {
      this.decoder = charset.newDecoder();
      this.fatal = fatal;
      this.singleByte = charset.newEncoder().maxBytesPerChar() == 1;
      this.utf16 = charset.name().startsWith("UTF-16");
    }

    /** Null if the decoder is fatal and the bytes are invalid. */
    @Nullable String decode(ByteBuffer chunk, boolean last) {
      ByteBuffer in = ByteBuffer.allocate(unfinished.remaining() + chunk.remaining());
      in.put(unfinished).put(chunk).flip();
      CharBuffer out = CharBuffer.allocate(in.remaining() + 1);
      boolean valid = true;
      CoderResult result = decoder.decode(in, out, last);
      while (valid && result.isError()) {
        valid = replace(in, out, result.length());
        result = decoder.decode(in, out, last);
      }
      unfinished = ByteBuffer.allocate(valid ? in.remaining() : 0);
      if (last || !valid) {
        decoder.reset();
      } else {
        unfinished.put(in).flip();
      }
      return valid ? out.flip().toString() : null;
    }

    /** Steps over bytes that the JDK refused, as the Encoding Standard does. */
    private boolean replace(ByteBuffer in, CharBuffer out, int length) {
      int first = in.get() & 0xFF;
      if (singleByte && first >= 0x80 && first < 0xA0) {
        out.put((char) first);
        return true;
      }
      // The JDK may count the valid character that follows an error as part of it.
      int spoiled = utf16 && length == 4 ? 2 : length;
      for (int i = 1; i < spoiled && (utf16 || in.get(in.position()) < 0); i++) {
        in.get();
      }
      out.put((char) 0xFFFD);
      return !fatal;
    }
  }
}
