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

  private Zstandard() {}

  /** {@code pledgedSize} is negative when the size of the input is not known. */
  static Codec encoder(Map<Integer, Integer> parameters, byte[] dictionary, long pledgedSize) {
    ZstdCompressCtx context = new ZstdCompressCtx();
    return configure(
        new Compressor(context),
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
    return configure(
        new Decompressor(context),
        () -> context.setLongMax(parameters.getOrDefault(WINDOW_LOG_MAX, 0)).loadDict(dictionary));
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
    private boolean frameEnded;

    Compressor(ZstdCompressCtx context) {
      this.context = context;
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
      try {
        boolean drained;
        do {
          drained = context.compressByteBufferStream(output, input, directive);
        } while (output.hasRemaining()
            && (input.hasRemaining() || (!drained && flush != Flush.NONE)));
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
    private boolean frameEnded;

    Decompressor(ZstdDecompressCtx context) {
      this.context = context;
    }

    @Override
    public void process(ByteBuffer input, ByteBuffer output, Flush flush) {
      if (frameEnded && !input.hasRemaining()) {
        return;
      }
      try {
        frameEnded = context.decompressByteBufferStream(output, input);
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
