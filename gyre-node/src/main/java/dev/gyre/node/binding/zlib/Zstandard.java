package dev.gyre.node.binding.zlib;

import com.github.luben.zstd.EndDirective;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.gyre.engine.NodeError;
import java.nio.ByteBuffer;
import java.util.Map;

/** Zstandard, on Meta's library. */
final class Zstandard {
  private static final int WINDOW_LOG_MAX = 100;
  private static final int USUAL_WINDOW_LOG_MAX = 27;

  private Zstandard() {}

  /** {@code pledgedSize} is negative when the size of the input is not known. */
  static Codec encoder(Map<Integer, Integer> parameters, byte[] dictionary, long pledgedSize) {
    ZstdCompressCtx context = new ZstdCompressCtx();
    return configure(
        new Compressor(context, parameters, pledgedSize),
        () -> {
          parameters.forEach((key, value) -> set(context, key, value));
          context.loadDict(dictionary);
          if (pledgedSize >= 0) {
            context.setPledgedSrcSize(pledgedSize);
          }
        });
  }

  static Codec decoder(Map<Integer, Integer> parameters, byte[] dictionary) {
    ZstdDecompressCtx context = new ZstdDecompressCtx();
    int largestWindowLog = parameters.getOrDefault(WINDOW_LOG_MAX, 0);
    return configure(
        new Decompressor(context, largestWindowLog),
        () -> context.setLongMax(largestWindowLog).loadDict(dictionary));
  }

  private static Codec configure(Codec codec, Runnable settings) {
    try {
      settings.run();
      return codec;
    } catch (ZstdException | IllegalArgumentException e) {
      codec.close();
      throw Codec.badSettings("Setting parameter failed");
    }
  }

  /** {@code key} is one of {@code ZSTD_c_*}. */
  private static void set(ZstdCompressCtx context, int key, int value) {
    switch (key) {
      case 100 -> context.setLevel(value);
      case 101 -> context.setWindowLog(value);
      case 102 -> context.setHashLog(value);
      case 103 -> context.setChainLog(value);
      case 104 -> context.setSearchLog(value);
      case 105 -> context.setMinMatch(value);
      case 106 -> context.setTargetLength(value);
      case 107 -> context.setStrategy(value);
      case 160 ->
          context.setEnableLongDistanceMatching(
              value == 1
                  ? Zstd.ParamSwitch.ENABLE
                  : value == 0 ? Zstd.ParamSwitch.AUTO : Zstd.ParamSwitch.DISABLE);
      case 161, 162, 163, 164 -> {} // The library has no setters for these, which only tune.
      case 200 -> context.setContentSize(value != 0);
      case 201 -> context.setChecksum(value != 0);
      case 202 -> context.setDictID(value != 0);
      case 400 -> context.setWorkers(value);
      case 401 -> context.setJobSize(value);
      case 402 -> context.setOverlapLog(value);
      default -> throw new IllegalArgumentException("No parameter has the number " + key);
    }
  }

  /** JavaScript has the table that names the number. */
  private static NodeError translate(ZstdException e) {
    long number = Math.abs(e.getErrorCode());
    return new NodeError("ZSTD_error", Zstd.getErrorName(-number)).with("errno", (int) number);
  }

  private static final class Compressor implements Codec {
    private final ZstdCompressCtx context;
    private final Map<Integer, Integer> parameters;
    private final long pledgedSize;
    private long frameBytes;
    private long inputBytes;
    private long heldBytes;
    private boolean frameEnded;

    Compressor(ZstdCompressCtx context, Map<Integer, Integer> parameters, long pledgedSize) {
      this.context = context;
      this.parameters = parameters;
      this.pledgedSize = pledgedSize;
    }

    @Override
    public long heldBytes() {
      return heldBytes;
    }

    @Override
    public long bytesNeededFor(ByteBuffer input, Flush flush) {
      long size = sizeOfFrame(input, flush);
      return ZstdMemory.ofCompressor(parameters, size, inputBytes + input.remaining());
    }

    /** The library knows it if it was pledged, or if the frame's first input is all of it. */
    private long sizeOfFrame(ByteBuffer input, Flush flush) {
      if (heldBytes > 0 && !frameEnded) {
        return frameBytes;
      }
      return flush == Flush.FINISH ? input.remaining() : pledgedSize;
    }

    @Override
    public void process(ByteBuffer input, ByteBuffer output, Flush flush) {
      if (frameEnded && !input.hasRemaining()) {
        return; // Ending it again would add an empty frame.
      }
      EndDirective directive =
          switch (flush) {
            case NONE -> EndDirective.CONTINUE;
            case SYNC, FULL -> EndDirective.FLUSH;
            case FINISH -> EndDirective.END;
          };
      frameBytes = sizeOfFrame(input, flush);
      heldBytes = Math.max(heldBytes, bytesNeededFor(input, flush));
      int offered = input.remaining();
      try {
        boolean drained;
        do {
          drained = context.compressByteBufferStream(output, input, directive);
        } while (output.hasRemaining()
            && (input.hasRemaining() || (!drained && flush != Flush.NONE)));
        inputBytes += offered - input.remaining();
        frameEnded = drained && flush == Flush.FINISH;
      } catch (ZstdException e) {
        throw translate(e);
      }
    }

    @Override
    public void close() {
      context.close();
    }
  }

  private static final class Decompressor implements Codec {
    private final ZstdDecompressCtx context;
    private final long largestWindowBytes;
    private long windowBytes;
    private long outputBytes;
    private boolean frameEnded;

    Decompressor(ZstdDecompressCtx context, int largestWindowLog) {
      this.context = context;
      largestWindowBytes = 1L << (largestWindowLog == 0 ? USUAL_WINDOW_LOG_MAX : largestWindowLog);
    }

    @Override
    public long heldBytes() {
      return ZstdMemory.STATE_BYTES
          + Math.min(outputBytes, Math.min(windowBytes, largestWindowBytes));
    }

    @Override
    public void process(ByteBuffer input, ByteBuffer output, Flush flush) {
      if (frameEnded && !input.hasRemaining()) {
        return;
      }
      if (input.hasRemaining() && (frameEnded || windowBytes == 0)) {
        windowBytes = Math.max(windowBytes, ZstdMemory.windowOf(input));
      }
      int room = output.remaining();
      try {
        frameEnded = context.decompressByteBufferStream(output, input);
        outputBytes += room - output.remaining();
      } catch (ZstdException e) {
        throw translate(e);
      }
      if (flush == Flush.FINISH && !frameEnded && output.hasRemaining()) {
        throw Codec.truncated();
      }
    }

    @Override
    public void close() {
      context.close();
    }
  }
}
