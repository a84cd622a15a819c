package dev.gyre.node.binding.crypto;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A symmetric cipher, as OpenSSL names it. The algorithm is the JDK's name. */
record CipherSpec(
    String name, String algorithm, String mode, int keyBytes, int ivBytes, int blockBytes) {
  static final String CHACHA = "ChaCha20";

  private static final int LONGEST_GCM_IV_BYTES = 128;
  private static final Map<String, CipherSpec> BY_NAME = new TreeMap<>();

  static {
    for (int bits : List.of(128, 192, 256)) {
      for (String mode : List.of("cbc", "ecb", "ctr", "cfb", "cfb8", "ofb", "gcm")) {
        int ivBytes = mode.equals("ecb") ? 0 : mode.equals("gcm") ? 12 : 16;
        int blockBytes = mode.equals("cbc") || mode.equals("ecb") ? 16 : 1;
        add(new CipherSpec("aes-" + bits + "-" + mode, "AES", mode, bits / 8, ivBytes, blockBytes));
      }
      add(new CipherSpec("id-aes" + bits + "-wrap", "AES", "wrap", bits / 8, 8, 8));
      alias("aes" + bits, "aes-" + bits + "-cbc");
      alias("aes" + bits + "-wrap", "id-aes" + bits + "-wrap");
      alias("id-aes" + bits + "-gcm", "aes-" + bits + "-gcm");
    }
    add(new CipherSpec("des-ede3-cbc", "DESede", "cbc", 24, 8, 8));
    add(new CipherSpec("des-ede3", "DESede", "ecb", 24, 0, 8));
    add(new CipherSpec("chacha20", CHACHA, "stream", 32, 16, 1));
    add(new CipherSpec("chacha20-poly1305", CHACHA, "stream", 32, 12, 1));
    alias("des3", "des-ede3-cbc");
  }

  private static void add(CipherSpec spec) {
    BY_NAME.put(spec.name, spec);
  }

  private static void alias(String alias, String name) {
    BY_NAME.put(alias, BY_NAME.get(name));
  }

  static @Nullable CipherSpec find(String name) {
    return BY_NAME.get(name.toLowerCase(Locale.ROOT));
  }

  static List<String> names() {
    return List.copyOf(BY_NAME.keySet());
  }

  boolean isGcm() {
    return mode.equals("gcm");
  }

  boolean takesIv(int length) {
    return isGcm() ? length > 0 && length <= LONGEST_GCM_IV_BYTES : length == ivBytes;
  }

  boolean isAuthenticated() {
    return isGcm() || name.endsWith("poly1305");
  }
}
