package dev.gyre.node.binding.crypto;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** One block of a PEM file. It is decoded only if wanted, so no other block can spoil it. */
record PemBlock(String label, String text) {
  private static final Pattern BOUNDARY =
      Pattern.compile(
          "^(?:\\xEF\\xBB\\xBF)?(-----(BEGIN|END) ([^-\\r\\n]++)-----)[\\x00\\t ]*+$",
          Pattern.MULTILINE);

  static List<PemBlock> allIn(byte[] file) {
    String text = new String(file, ISO_8859_1);
    List<PemBlock> blocks = new ArrayList<>();
    String openLabel = null;
    int start = 0;
    for (Matcher line = BOUNDARY.matcher(text); line.find(); ) {
      if (line.group(2).equals("BEGIN")) {
        openLabel = line.group(3);
        start = line.start(1);
      } else if (openLabel != null && openLabel.equals(line.group(3))) {
        blocks.add(new PemBlock(openLabel, text.substring(start, line.end())));
        openLabel = null;
      }
    }
    return blocks;
  }

  PemObject decode() throws IOException {
    try (PemReader reader = new PemReader(new StringReader(text))) {
      return reader.readPemObject();
    }
  }
}
