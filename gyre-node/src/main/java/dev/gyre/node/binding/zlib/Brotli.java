package dev.gyre.node.binding.zlib;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.decoder.DecoderJNI;
import com.aayushatharva.brotli4j.encoder.Encoder;
import com.aayushatharva.brotli4j.encoder.EncoderJNI;
import com.aayushatharva.brotli4j.encoder.PreparedDictionary;
import dev.gyre.engine.NodeError;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Brotli, on Google's library. It takes input in its own buffer, and lends out its output. */
final class Brotli {
  private static final int INPUT_BUFFER_BYTES = 64 * 1024;

  // The numbers of BROTLI_PARAM_*.
  private static final int MODE = 0;
  private static final int QUALITY = 1;
  private static final int WINDOW_BITS = 2;
  private static final int NO_LITERAL_CONTEXT = 4;

  private static final int USUAL_WINDOW_BITS = 22;
  private static final int LARGEST_WINDOW_BITS = 24;

  /** The input buffer, and the tables that every stream has. */
  private static final int STATE_BYTES = 256 << 10;

  private Brotli() {}

  static Codec encoder(Map<Integer, Integer> parameters, byte[] dictionary) {
    int mode = parameters.getOrDefault(MODE, 0);
    int quality = parameters.getOrDefault(QUALITY, -1);
    int windowBits = parameters.getOrDefault(WINDOW_BITS, -1);
    Encoder.Mode[] modes = Encoder.Mode.values();
    if (Integer.compareUnsigned(parameters.getOrDefault(NO_LITERAL_CONTEXT, 0), 1) > 0) {
      throw Codec.badSettings("Initialization failed");
    }
    return open(
        () ->
            new Compressor(
                new EncoderJNI.Wrapper(
                    INPUT_BUFFER_BYTES,
                    quality,
                    windowBits,
                    modes[mode >= 0 && mode < modes.length ? mode : 0]),
                quality,
                windowBits,
                dictionary));
  }

  static Codec decoder(byte[] dictionary) {
    return open(() -> new Decompressor(new DecoderJNI.Wrapper(INPUT_BUFFER_BYTES), dictionary));
  }

  private interface Opener {
    Codec open() throws IOException;
  }

  private static Codec open(Opener opener) {
    if (!Brotli4jLoader.isAvailable()) {
      throw Codec.badSettings(
          "Brotli is not supported on this platform: " + Brotli4jLoader.getUnavailabilityCause());
    }
    try {
      return opener.open();
    } catch (IOException e) {
      throw Codec.badSettings("Initialization failed");
    }
  }

  private static ByteBuffer offHeap(byte[] bytes) {
    return ByteBuffer.allocateDirect(bytes.length).put(bytes).flip();
  }

  /** Returns how many bytes it put in {@code buffer}. */
  private static int refill(ByteBuffer buffer, ByteBuffer input) {
    Codec.transfer(input, buffer.clear());
    return buffer.position();
  }

  private static final class Compressor implements Codec {
    private final EncoderJNI.Wrapper encoder;

    /** The library reads it for as long as it works, and does not keep it alive. */
    private @Nullable PreparedDictionary dictionary;

    private ByteBuffer lent = ByteBuffer.allocate(0);
    private EncoderJNI.Operation operation = EncoderJNI.Operation.PROCESS;

    private final long windowBytes;
    private final int bytesPerWindowByte;
    private long inputBytes;

    /** A quality or a window below zero is the usual one. */
    Compressor(EncoderJNI.Wrapper encoder, int quality, int windowBits, byte[] words) {
      this.encoder = encoder;
      windowBytes =
          1L << (windowBits < 0 ? USUAL_WINDOW_BITS : Math.min(windowBits, LARGEST_WINDOW_BITS));
      // The best qualities index every position of the window.
      bytesPerWindowByte = quality < 0 || quality >= 9 ? 12 : 4;
      if (words.length > 0) {
        dictionary = Encoder.prepareDictionary(offHeap(words), 0);
        encoder.attachDictionary(dictionary.getData());
      }
    }

    @Override
    public void process(ByteBuffer input, ByteBuffer output, Flush flush) {
      boolean flushed = flush == Flush.NONE;
      while (output.hasRemaining()) {
        if (!encoder.isSuccess()) {
          throw new NodeError("ERR_BROTLI_COMPRESSION_FAILED", "Compression failed")
              .with("errno", -1);
        } else if (lent.hasRemaining()) {
          Codec.transfer(lent, output);
        } else if (encoder.hasMoreOutput()) {
          lent = encoder.pull();
          flushed = flush == Flush.NONE;
        } else if (encoder.hasRemainingInput()) {
          encoder.push(operation, 0);
        } else if (encoder.isFinished() || (flushed && !input.hasRemaining())) {
          return;
        } else {
          int length = refill(encoder.getInputBuffer(), input);
          inputBytes += length;
          operation = input.hasRemaining() ? EncoderJNI.Operation.PROCESS : operationFor(flush);
          flushed |= !input.hasRemaining();
          encoder.push(operation, length);
        }
      }
    }

    @Override
    public long heldBytes() {
      return bytesAfter(inputBytes);
    }

    @Override
    public long bytesNeededFor(ByteBuffer input, Flush flush) {
      return bytesAfter(inputBytes + input.remaining());
    }

    /** Its window and tables take memory only as they fill. */
    private long bytesAfter(long input) {
      return STATE_BYTES + Math.min(input, windowBytes) * bytesPerWindowByte;
    }

    private static EncoderJNI.Operation operationFor(Flush flush) {
      return switch (flush) {
        case NONE -> EncoderJNI.Operation.PROCESS;
        case SYNC, FULL -> EncoderJNI.Operation.FLUSH;
        case FINISH -> EncoderJNI.Operation.FINISH;
      };
    }

    @Override
    public void close() {
      encoder.destroy();
      dictionary = null;
    }
  }

  private static final class Decompressor implements Codec {
    private final DecoderJNI.Wrapper decoder;
    private ByteBuffer lent = ByteBuffer.allocate(0);

    private long outputBytes;
    private int windowBits;

    Decompressor(DecoderJNI.Wrapper decoder, byte[] dictionary) {
      this.decoder = decoder;
      if (dictionary.length > 0) {
        decoder.attachDictionary(offHeap(dictionary));
      }
    }

    @Override
    public void process(ByteBuffer input, ByteBuffer output, Flush flush) {
      while (output.hasRemaining()) {
        DecoderJNI.Status status = decoder.getStatus();
        if (status == DecoderJNI.Status.ERROR) {
          throw new NodeError("ERR_BROTLI_DECOMPRESSION_FAILED", "Decompression failed")
              .with("errno", -1);
        } else if (lent.hasRemaining()) {
          Codec.transfer(lent, output);
        } else if (decoder.hasOutput() || status == DecoderJNI.Status.NEEDS_MORE_OUTPUT) {
          lent = decoder.pull();
          outputBytes += lent.remaining();
        } else if (status == DecoderJNI.Status.OK) {
          decoder.push(0);
        } else if (status == DecoderJNI.Status.DONE) {
          return;
        } else if (input.hasRemaining()) {
          windowBits = windowBits > 0 ? windowBits : windowBitsOf(input.get(input.position()));
          decoder.push(refill(decoder.getInputBuffer(), input));
        } else if (flush == Flush.FINISH) {
          throw Codec.truncated();
        } else {
          return;
        }
      }
    }

    @Override
    public long heldBytes() {
      return STATE_BYTES + Math.min(outputBytes, 1L << windowBits);
    }

    /** A stream's first four bits give its window, or else say that it is small. */
    private static int windowBitsOf(byte first) {
      return 17 + ((first & 1) == 0 ? 0 : (first >> 1) & 7);
    }

    @Override
    public void close() {
      decoder.destroy();
    }
  }
}
