package dev.gyre.node.binding.crypto;

import dev.gyre.engine.NodeError;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The hash functions, under OpenSSL's names and the JDK's. */
enum DigestAlgorithm {
  MD5("MD5", "1.2.840.113549.2.5"),
  SHA1("SHA-1", "1.3.14.3.2.26"),
  SHA224("SHA-224", "2.16.840.1.101.3.4.2.4"),
  SHA256("SHA-256", "2.16.840.1.101.3.4.2.1"),
  SHA384("SHA-384", "2.16.840.1.101.3.4.2.2"),
  SHA512("SHA-512", "2.16.840.1.101.3.4.2.3"),
  SHA512_224("SHA-512/224", "2.16.840.1.101.3.4.2.5"),
  SHA512_256("SHA-512/256", "2.16.840.1.101.3.4.2.6"),
  SHA3_224("SHA3-224", "2.16.840.1.101.3.4.2.7"),
  SHA3_256("SHA3-256", "2.16.840.1.101.3.4.2.8"),
  SHA3_384("SHA3-384", "2.16.840.1.101.3.4.2.9"),
  SHA3_512("SHA3-512", "2.16.840.1.101.3.4.2.10"),
  RIPEMD160("RIPEMD160", "1.3.36.3.2.1"),
  BLAKE2B512("BLAKE2B-512", null),
  BLAKE2S256("BLAKE2S-256", null),
  SM3("SM3", "1.2.156.10197.1.504"),
  SHAKE128("SHAKE128", null),
  SHAKE256("SHAKE256", null);

  private static final Map<String, DigestAlgorithm> BY_NAME =
      Arrays.stream(values())
          .collect(Collectors.toUnmodifiableMap(DigestAlgorithm::nodeName, Function.identity()));
  private static final Pattern SIGNATURE_WORDS =
      Pattern.compile("^(rsa-|ssl3-|ecdsa-with-)|withrsa(encryption)?$");

  final String jdkName;

  /** The object identifier by which OpenSSL names the hash in an RSA signature, if it can. */
  final @Nullable String rsaOid;

  DigestAlgorithm(String jdkName, @Nullable String rsaOid) {
    this.jdkName = jdkName;
    this.rsaOid = rsaOid;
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

  /** The name inside {@code HmacSHA256} and its like. */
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
}
