package dev.gyre.node.binding.zlib;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;

class DeflateEncoderTest {
  private static final byte[] NO_DICTIONARY = {};
  private static final List<Codec.Flush> FLUSHES =
      List.of(Codec.Flush.NONE, Codec.Flush.SYNC, Codec.Flush.FULL);

  private final Random random = new Random(11);

  @Test
  void theJdkAndTheDecoderReadWhatItWritesHoweverItIsCutAndFlushed() throws IOException {
    for (int round = 0; round < 200; round++) {
      byte[] original = new byte[random.nextInt(5000)];
      for (int i = 0; i < original.length; i++) {
        original[i] = (byte) random.nextInt(1 + round);
      }
      Container container = random.nextBoolean() ? Container.GZIP : Container.ZLIB;
      Codec encoder =
          new DeflateEncoder(
              container,
              random.nextInt(10),
              random.nextInt(5),
              9 + random.nextInt(7),
              NO_DICTIONARY);

      byte[] packed = pass(encoder, original);

      InputStream source = new ByteArrayInputStream(packed);
      try (InputStream jdk =
          container == Container.GZIP
              ? new GZIPInputStream(source)
              : new InflaterInputStream(source)) {
        assertThat(jdk.readAllBytes()).isEqualTo(original);
      }
      assertThat(pass(new DeflateDecoder(Container.EITHER, 0, NO_DICTIONARY), packed))
          .isEqualTo(original);
    }
  }

  /** A WebSocket peer that asked for a small window cannot follow a reference beyond it. */
  @Test
  void aSmallWindowFindsNoRepeatFromBeyondIt() {
    byte[] noise = new byte[1100];
    random.nextBytes(noise);
    byte[] twice = Arrays.copyOf(noise, 2 * noise.length);
    System.arraycopy(noise, 0, twice, noise.length, noise.length);

    assertThat(packedSize(twice, 10)).isGreaterThan(twice.length);
    assertThat(packedSize(twice, 12)).isLessThan(noise.length + 100);
  }

  private static int packedSize(byte[] input, int windowBits) {
    Codec encoder = new DeflateEncoder(Container.RAW, 9, 0, windowBits, NO_DICTIONARY);
    ByteBuffer output = ByteBuffer.allocate(2 * input.length);
    encoder.process(ByteBuffer.wrap(input), output, Codec.Flush.FINISH);
    encoder.close();
    return output.position();
  }

  /** Uses inputs and outputs of random sizes, and random flushes. */
  private byte[] pass(Codec codec, byte[] bytes) {
    ByteArrayOutputStream result = new ByteArrayOutputStream();
    int position = 0;
    do {
      int length = Math.min(random.nextInt(1500), bytes.length - position);
      ByteBuffer input = ByteBuffer.wrap(bytes, position, length);
      position += length;
      Codec.Flush flush =
          position == bytes.length ? Codec.Flush.FINISH : FLUSHES.get(random.nextInt(3));
      ByteBuffer output;
      do {
        output = ByteBuffer.allocate(1 + random.nextInt(100));
        codec.process(input, output, flush);
        result.write(output.array(), 0, output.position());
      } while (!output.hasRemaining());
      assertThat(input.remaining()).isZero();
    } while (position < bytes.length);
    codec.close();
    return result.toByteArray();
  }
}
