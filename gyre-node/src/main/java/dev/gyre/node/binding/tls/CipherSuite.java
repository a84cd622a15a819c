package dev.gyre.node.binding.tls;

import dev.gyre.loop.spi.StrengthFloor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A cipher suite, which the JDK knows by its standard name and Node by OpenSSL's.
 *
 * @param exchange how the key is agreed on; empty in TLS 1.3, where that is no part of the suite
 */
record CipherSuite(
    String name,
    String openSslName,
    String exchange,
    String authentication,
    String cipher,
    String digest) {
  private static final Comparator<CipherSuite> OPENSSL_ORDER =
      Comparator.<CipherSuite, Boolean>comparing(suite -> suite.exchange.equals("RSA"))
          .thenComparing(CipherSuite::isCbc)
          .thenComparing(suite -> suite.digest.equals("SHA"))
          .thenComparingInt(suite -> -suite.bits())
          .thenComparing(suite -> suite.cipher.startsWith("CHACHA20"))
          .thenComparing(suite -> suite.exchange.equals("DHE"))
          .thenComparing(CipherSuite::authentication);

  /** Those that OpenSSL shares with some JDK, as OpenSSL ranks them. */
  static final List<CipherSuite> ALL = all();

  private static final Set<String> ENABLED = Set.copyOf(new Engines(List.of()).usualCipherSuites());

  private static List<CipherSuite> all() {
    List<CipherSuite> suites = new ArrayList<>();
    List<String> modern =
        List.of("AES_256_GCM_SHA384", "CHACHA20_POLY1305_SHA256", "AES_128_GCM_SHA256");
    modern.forEach(protection -> suites.add(of("", protection)));
    for (String keys : List.of("ECDHE_ECDSA", "ECDHE_RSA", "DHE_DSS", "DHE_RSA", "RSA")) {
      String longer = keys.startsWith("ECDHE") ? "AES_256_CBC_SHA384" : "AES_256_CBC_SHA256";
      Stream.concat(
              modern.stream(),
              Stream.of(longer, "AES_128_CBC_SHA256", "AES_256_CBC_SHA", "AES_128_CBC_SHA"))
          .filter(protection -> protection.startsWith("AES") || !keys.matches("RSA|DHE_DSS"))
          .forEach(protection -> suites.add(of(keys, protection)));
    }
    suites.sort(OPENSSL_ORDER);
    return List.copyOf(suites);
  }

  private static CipherSuite of(String keys, String protection) {
    String name = "TLS_" + (keys.isEmpty() ? "" : keys + "_WITH_") + protection;
    int keysEnd = keys.indexOf('_');
    int cipherEnd = protection.lastIndexOf('_');
    return new CipherSuite(
        name,
        toOpenSslName(name),
        keysEnd < 0 ? keys : keys.substring(0, keysEnd),
        keys.substring(keysEnd + 1),
        protection.substring(0, cipherEnd),
        protection.substring(cipherEnd + 1));
  }

  static String toOpenSslName(String name) {
    if (!name.contains("_WITH_")) {
      return name;
    }
    return name.replaceAll("^TLS_(RSA_WITH_)?|WITH_|CBC_|(?<=POLY1305)_SHA256", "")
        .replace("AES_", "AES")
        .replace('_', '-');
  }

  /** The JDK's own security settings rule some suites out. */
  boolean isEnabled() {
    return ENABLED.contains(name);
  }

  boolean isForTls13() {
    return exchange.isEmpty();
  }

  int bits() {
    return cipher.contains("128") ? 128 : 256;
  }

  private boolean isCbc() {
    return cipher.endsWith("CBC");
  }

  boolean reaches(StrengthFloor floor) {
    return bits() >= floor.securityBits()
        && !(floor.level() >= 3 && exchange.equals("RSA"))
        && !(floor.level() >= 4 && digest.equals("SHA"));
  }

  /**
   * Whether a word of a cipher list stands for this suite. OpenSSL's other words, such as {@code
   * RC4}, {@code MEDIUM} and {@code aNULL}, stand only for suites that are not in {@link #ALL}.
   */
  boolean answersTo(String word) {
    return switch (word) {
      case "ALL", "HIGH" -> true;
      case "FIPS", "AES" -> cipher.startsWith("AES");
      case "kRSA", "RSA" -> exchange.equals("RSA");
      case "kDHE", "kEDH", "DHE", "EDH", "DH" -> exchange.equals("DHE");
      case "kECDHE", "kEECDH", "ECDHE", "EECDH", "ECDH" -> exchange.equals("ECDHE");
      case "aRSA" -> authentication.equals("RSA");
      case "aDSS", "DSS" -> authentication.equals("DSS");
      case "aECDSA", "ECDSA" -> authentication.equals("ECDSA");
      case "AES128" -> cipher.startsWith("AES_128");
      case "AES256" -> cipher.startsWith("AES_256");
      case "AESGCM" -> cipher.endsWith("GCM");
      case "CHACHA20" -> cipher.startsWith("CHACHA20");
      case "CBC" -> isCbc();
      // These name the MAC, which only the CBC suites have.
      case "SHA1", "SHA" -> digest.equals("SHA");
      case "SHA256", "SHA384" -> isCbc() && digest.equals(word);
      // These name the version that brought the suite.
      case "SSLv3" -> digest.equals("SHA") && !exchange.equals("ECDHE");
      case "TLSv1", "TLSv1.0" -> digest.equals("SHA") && exchange.equals("ECDHE");
      case "TLSv1.2" -> !digest.equals("SHA");
      default -> word.equals(name) || word.equals(openSslName);
    };
  }
}
