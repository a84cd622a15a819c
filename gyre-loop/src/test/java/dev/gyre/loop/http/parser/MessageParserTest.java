package dev.gyre.loop.http.parser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MessageParserTest {
  private static final int HEADER_LIMIT = 200;
  private static final String PIPELINE =
      "GET /a?b HTTP/1.1\r\nHost: a\r\n\r\n"
          + "POST / HTTP/1.1\r\nContent-Length: 3\r\n\r\nabc"
          + "PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2;x=\"y\"\r\nde\r\n0\r\nT: u\r\n\r\n";

  @Test
  void everyMessageOfAReadIsGiven() {
    assertThat(transcript(PIPELINE, Integer.MAX_VALUE))
        .isEqualTo(
            "<1 1 [Host, a] 1 /a?b false true [] >"
                + "<1 1 [Content-Length, 3] 3 / false true abc[] >"
                + "<1 1 [Transfer-Encoding, chunked] 4 / false true de[T, u] >");
  }

  /** Otherwise a proxy and the server could be made to disagree by the timing of packets. */
  @Test
  void howTheBytesAreCutNeverChangesTheirMeaning() {
    Random random = new Random(5);
    Set<String> outcomes = new HashSet<>();
    for (int round = 0; round < 3000; round++) {
      StringBuilder text = new StringBuilder(PIPELINE);
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        char c =
            random.nextBoolean()
                ? "\r\n :;\t,0".charAt(random.nextInt(8))
                : (char) random.nextInt(256);
        text.replace(at, at + random.nextInt(2), String.valueOf(c));
      }
      String whole = transcript(text.toString(), Integer.MAX_VALUE);
      assertThat(transcript(text.toString(), 1 + random.nextInt(7)))
          .as("%s", text)
          .isEqualTo(whole);
      outcomes.add(whole);
    }
    assertThat(outcomes).hasSizeGreaterThan(100);
  }

  @Test
  void anEndlessHeadIsRefusedInTheReadThatPassesTheLimit() {
    for (String start : List.of("GET /", "GET / HTTP/1.1\r\n", "GET / HTTP/1.1\r\nA: ")) {
      assertThat(transcript(start + "a".repeat(HEADER_LIMIT), 50)).endsWith("HPE_HEADER_OVERFLOW");
    }
    assertThat(transcript("GET / HTTP/1.1\r\n" + "A:\r\n".repeat(HEADER_LIMIT), 50))
        .endsWith("HPE_HEADER_OVERFLOW");
  }

  @Test
  void nothingIsReadAfterAnError() {
    MessageParser parser = new MessageParser(true, false, HEADER_LIMIT);
    Transcript.of(parser, "?", 1);

    assertThat(Transcript.of(parser, PIPELINE, Integer.MAX_VALUE)).isEqualTo("HPE_INVALID_METHOD");
  }

  private static String transcript(String text, int readSize) {
    return Transcript.of(new MessageParser(true, false, HEADER_LIMIT), text, readSize);
  }
}
