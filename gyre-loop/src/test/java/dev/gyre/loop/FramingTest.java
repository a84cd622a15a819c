package dev.gyre.loop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FramingTest {
  private static final byte[] ABAB = "abab".getBytes(UTF_8);

  @Test
  void whatIsFramedIsReadBackHoweverItIsCut() {
    Random random = new Random(1);
    for (Framing framing :
        List.of(Framing.lines(6), Framing.delimited(ABAB, 6), Framing.lengthPrefixed(2, 6))) {
      List<String> sent = new ArrayList<>();
      ByteBuffer wire = ByteBuffer.allocate(10_000);
      while (sent.size() < 500) {
        StringBuilder message = new StringBuilder();
        random.ints(random.nextInt(8), 0, 5).forEach(i -> message.append("ab\r\nc".charAt(i)));
        try {
          wire.put(framing.frame(UTF_8.encode(message.toString())));
          sent.add(message.toString());
        } catch (IllegalArgumentException refused) {
          assertThat(refused).hasMessageMatching(".*(over the limit of 6|its own delimiter)");
        }
      }
      assertThat(takeInPieces(framing, wire.flip(), random)).isEqualTo(sent);
    }
  }

  private static List<String> takeInPieces(Framing framing, ByteBuffer wire, Random random) {
    List<String> taken = new ArrayList<>();
    int end = wire.limit();
    int searched = 0;
    for (wire.limit(0); wire.position() < end; ) {
      ByteBuffer message = framing.take(wire, searched);
      searched = message == null ? wire.remaining() : 0;
      if (message == null) {
        wire.limit(Math.min(end, wire.limit() + 1 + random.nextInt(5)));
      } else {
        taken.add(UTF_8.decode(message).toString());
      }
    }
    return taken;
  }

  @Test
  void aMessageOverTheLimitIsRefusedBeforeItHasCome() {
    ByteBuffer fourGigabytes = ByteBuffer.wrap(new byte[] {-1, -1, -1, -1});
    assertThatThrownBy(() -> Framing.lengthPrefixed(100).take(fourGigabytes, 0))
        .hasMessageStartingWith("EMSGSIZE");
    assertThatThrownBy(() -> Framing.lines(3).take(UTF_8.encode("abcd"), 0))
        .hasMessageStartingWith("EMSGSIZE");
    assertThatThrownBy(() -> Framing.lengthPrefixed(1, 1000).frame(ByteBuffer.allocate(256)))
        .hasMessageContaining("limit of 255");
  }
}
