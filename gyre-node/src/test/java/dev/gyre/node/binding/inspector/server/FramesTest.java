package dev.gyre.node.binding.inspector.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.engine.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class FramesTest implements Frames.Receiver {
  private static final HexFormat HEX = HexFormat.of();

  private final List<String> heard = new ArrayList<>();

  @Override
  public void message(String text) {
    heard.add(text);
  }

  @Override
  public void reply(ByteBuffer frame) {
    heard.add(HEX.formatHex(Bytes.readAll(frame)));
  }

  @Override
  public void end() {
    heard.add("end");
  }

  private List<String> read(String hex, int bytesAtOnce) {
    heard.clear();
    Frames frames = new Frames(this);
    byte[] all = HEX.parseHex(hex.replace(" ", ""));
    for (int at = 0; at < all.length; at += bytesAtOnce) {
      ByteBuffer part = ByteBuffer.wrap(all, at, Math.min(bytesAtOnce, all.length - at));
      while (part.hasRemaining() && !heard.contains("end")) {
        frames.read(part);
      }
    }
    return heard;
  }

  @Test
  void aCharacterMayBeSplitAroundAPingHoweverTheBytesArrive() {
    String frames =
        "0182 01020304 e5bf" + "8981 01020304 40" + "80fe0001 01020304 a1" + "888000000000";
    for (int size = 1; size < 32; size++) {
      assertThat(read(frames, size)).containsExactly("8a0141", "你", "880203e8", "end");
    }
  }

  @Test
  void whatBreaksTheRulesEndsTheConnection() {
    String mask = "00000000";
    for (String frames : List.of("8080", "8280", "c180", "0980", "89fe", "0180" + mask + "8180")) {
      assertThat(read(frames, 3)).as(frames).containsExactly("880203ea", "end");
    }
    assertThat(read("81ff 8000000000000000" + mask, 3)).containsExactly("880203f1", "end");
  }
}
