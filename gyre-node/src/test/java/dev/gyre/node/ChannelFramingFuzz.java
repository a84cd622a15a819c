package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Stdio;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

/**
 * Any bytes from another process are read or refused, however they are cut. One program takes every
 * input, on its stdin.
 */
public class ChannelFramingFuzz {
  private static final BlockingQueue<String> verdicts = new LinkedBlockingQueue<>();
  private static Pipe inputs;
  private static CompletableFuture<Integer> exitCode;

  public static void fuzzerInitialize() throws IOException {
    inputs = Pipe.open();
    Stdio stdio =
        new Stdio() {
          @Override
          public void write(int fd, ByteBuffer bytes) {
            verdicts.add(UTF_8.decode(bytes).toString());
          }

          @Override
          public InputStream input() {
            return Channels.newInputStream(inputs.source());
          }
        };
    NodeOptions options = new NodeOptions().mainBuiltin("internal/probes/channel-framing");
    exitCode = new NodeInstance(options.stdio(stdio)).start();
  }

  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    inputs.sink().write(UTF_8.encode(HexFormat.of().formatHex(input) + "\n"));

    assertThat(verdicts.poll(60, SECONDS)).isEqualTo("sound");
  }

  public static void fuzzerTearDown() throws Exception {
    inputs.sink().close();
    assertThat(exitCode.get(60, SECONDS)).isZero();
    inputs.source().close();
  }

  @Test
  void seedsPass() throws Exception {
    File[] seeds = new File("src/test/fuzz/ChannelFramingFuzz").listFiles();
    assertThat(seeds).isNotEmpty();
    fuzzerInitialize();
    try {
      for (File seed : seeds) {
        fuzzerTestOneInput(Files.readAllBytes(seed.toPath()));
      }
    } finally {
      fuzzerTearDown();
    }
  }
}
