package dev.gyre.node.binding.crypto;

import dev.gyre.node.engine.NodeError;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import org.jspecify.annotations.Nullable;

/** The hash functions, under OpenSSL's names and the JDK's. */
enum DigestAlgorithm {
  MD5("MD5"),
  SHA1("SHA-1"),
  SHA224("SHA-224"),
  SHA256("SHA-256"),
  SHA384("SHA-384"),
  SHA512("SHA-512"),
  SHA512_224("SHA-512/224"),
  SHA512_256("SHA-512/256"),
  SHA3_224("SHA3-224"),
  SHA3_256("SHA3-256"),
  SHA3_384("SHA3-384"),
  SHA3_512("SHA3-512"),
  RIPEMD160("RIPEMD160"),
  BLAKE2B512("BLAKE2B-512"),
  BLAKE2S256("BLAKE2S-256"),
  SM3("SM3"),
  SHAKE128("SHAKE128"),
  SHAKE256("SHAKE256");

  private static final Map<String, DigestAlgorithm> BY_NAME =
      Arrays.stream(values())
          .collect(Collectors.toUnmodifiableMap(DigestAlgorithm::nodeName, Function.identity()));
  private static final Pattern SIGNATURE_WORDS =
      Pattern.compile("^(rsa-|ssl3-|ecdsa-with-)|withrsa(encryption)?$");

  final String jdkName;

  DigestAlgorithm(String jdkName) {
    this.jdkName = jdkName;
  }

  static @Nullable DigestAlgorithm find(String name) {
    DigestAlgorithm exact = BY_NAME.get(name);
    if (exact != null) {
      return exact;
    }
    String bare = SIGNATURE_WORDS.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
    return BY_NAME.get(
        bare.replaceFirst("^sha2?-", "sha")
            .replaceFirst("^(rmd160|ripemd)$", "ripemd160")
            .replace('/', '-'));
  }

  static DigestAlgorithm named(String name) {
    DigestAlgorithm found = find(name);
    if (found == null || found.isExtendable()) {
      throw new NodeError(
          NodeError.Type.TYPE_ERROR, "ERR_CRYPTO_INVALID_DIGEST", "Invalid digest: " + name);
    }
    return found;
  }

  static List<String> names() {
    return BY_NAME.keySet().stream().sorted().toList();
  }

  String nodeName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The name inside compound ones such as {@code HmacSHA256} and {@code SHA256withRSA}. */
  String compactName() {
    return jdkName.replace("SHA-", "SHA");
  }

  boolean isInJdk() {
    return compareTo(SHA3_512) <= 0;
  }

  boolean isExtendable() {
    return this == SHAKE128 || this == SHAKE256;
  }

  MessageDigest newDigest() throws NoSuchAlgorithmException {
    return isInJdk()
        ? MessageDigest.getInstance(jdkName)
        : MessageDigest.getInstance(jdkName, BouncyCastle.PROVIDER);
  }

  Mac newHmac() throws NoSuchAlgorithmException {
    String name = "Hmac" + compactName();
    return isInJdk() ? Mac.getInstance(name) : Mac.getInstance(name, BouncyCastle.PROVIDER);
  }
}
