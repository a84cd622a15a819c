package dev.gyre.node.binding.tls;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.gyre.loop.spi.TlsCodec;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;

class ClientHelloTest {
  private static final int HEADER_BYTES = 5;

  private static byte[] hello() throws SSLException {
    TlsCodec codec = new TlsCodec(new Engines(List.of()).newClient("a.test"));
    codec.decrypt(ByteBuffer.allocate(0), plain -> {});
    ByteBuffer records = codec.takeRecords();
    byte[] bytes = new byte[records.remaining()];
    records.get(bytes);
    return bytes;
  }

  @Test
  void theNameIsKnownOnlyOnceTheLastRecordIsWhole() throws SSLException {
    byte[] hello = hello();
    ByteBuffer split = ByteBuffer.allocate(hello.length * (HEADER_BYTES + 1));
    for (int i = HEADER_BYTES; i < hello.length; i++) {
      split.put(hello, 0, 3).putChar((char) 1).put(hello[i]);
    }

    for (ByteBuffer records : List.of(ByteBuffer.wrap(hello), split.flip())) {
      for (int length = 0; length < records.limit(); length++) {
        assertThat(ClientHello.serverName(records.slice(0, length))).isNull();
      }
      assertThat(ClientHello.serverName(records)).isEqualTo("a.test");
    }
  }

  @Test
  void nobodyWaitsForTheRestOfWhatIsNoHello() {
    ByteBuffer emptyRecords = ByteBuffer.allocate(100_000);
    while (emptyRecords.hasRemaining()) {
      emptyRecords.put(new byte[] {22, 3, 3, 0, 0});
    }

    assertThat(ClientHello.serverName(US_ASCII.encode("G"))).isEmpty();
    assertThat(ClientHello.serverName(emptyRecords.flip())).isEmpty();
  }

  @Test
  void aDamagedHelloIsLeftForTheEngine() throws SSLException {
    byte[] hello = hello();
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      byte[] damaged = hello.clone();
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();

      assertThatNoException().isThrownBy(() -> ClientHello.serverName(ByteBuffer.wrap(damaged)));
    }
  }
}
