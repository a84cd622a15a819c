package dev.gyre.loop.http.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Any bytes mean the same to a parser however they are cut into reads. */
public class MessageParserFuzz {
  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, ISO_8859_1);
    for (boolean request : new boolean[] {true, false}) {
      for (boolean lenient : new boolean[] {true, false}) {
        assertThat(transcript(request, lenient, text, 1))
            .as("request %s, lenient %s", request, lenient)
            .isEqualTo(transcript(request, lenient, text, Integer.MAX_VALUE));
      }
    }
  }

  @Test
  void seedsPass() throws IOException {
    File[] seeds = new File("src/test/fuzz/MessageParserFuzz").listFiles();
    assertThat(seeds).isNotEmpty();
    for (File seed : seeds) {
      fuzzerTestOneInput(Files.readAllBytes(seed.toPath()));
    }
  }

  private static String transcript(boolean request, boolean lenient, String text, int readSize) {
    return Transcript.of(new MessageParser(request, lenient, Integer.MAX_VALUE), text, readSize);
  }
}
