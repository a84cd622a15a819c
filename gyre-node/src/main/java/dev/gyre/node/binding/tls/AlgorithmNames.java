package dev.gyre.node.binding.tls;

import dev.gyre.engine.NodeError;
import dev.gyre.loop.spi.StrengthFloor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the options {@code ecdhCurve} and {@code sigalgs} into the JDK's names. What OpenSSL has
 * and the JDK lacks is left out, which only narrows the choice.
 */
final class AlgorithmNames {
  static final List<String> GROUPS =
      List.of(
          ("x25519 secp256r1 secp384r1 secp521r1 x448"
                  + " ffdhe2048 ffdhe3072 ffdhe4096 ffdhe6144 ffdhe8192")
              .split(" ", -1));

  private static final Map<String, String> GROUP_ALIASES =
      Map.of(
          "p-256", "secp256r1",
          "prime256v1", "secp256r1",
          "p-384", "secp384r1",
          "p-521", "secp521r1");
  private static final Pattern OTHER_GROUP =
      Pattern.compile("\\w*mlkem\\d+|brainpoolp\\d+r1(tls13)?|sec[pt]\\d+[kr]\\d|[pkb]-\\d{3}");

  private static final Pattern SCHEME =
      Pattern.compile(
          "ed25519|ed448|ecdsa_(secp256r1_sha256|secp384r1_sha384|secp521r1_sha512|sha224|sha1)"
              + "|rsa_pss_(rsae|pss)_sha(256|384|512)|rsa_pkcs1_sha(1|256|384|512)"
              + "|(rsa|dsa)_sha224|dsa_sha(1|256)");
  private static final Pattern OTHER_SCHEME =
      Pattern.compile("mldsa\\d\\d|ecdsa_brainpool\\w+|dsa_sha(384|512)");
  private static final Pattern KEY_AND_DIGEST =
      Pattern.compile("(rsa|rsa-pss|pss|ecdsa|dsa)\\+sha(\\d+)");

  private AlgorithmNames() {}

  static List<String> groups(String list) {
    List<String> groups = new ArrayList<>();
    for (String entry : list.toLowerCase(Locale.ROOT).split("[:/]", -1)) {
      // The prefixes: "?" may be unknown, "*" gets a key share, "-" is taken out.
      String name = entry.replaceFirst("^[?*-]+", "");
      String prefix = entry.substring(0, entry.length() - name.length());
      name = GROUP_ALIASES.getOrDefault(name, name);
      if (name.equals("default")) {
        groups.addAll(GROUPS);
      } else if (GROUPS.contains(name) && prefix.contains("-")) {
        groups.removeAll(List.of(name));
      } else if (GROUPS.contains(name)) {
        groups.add(name);
      } else if (!prefix.contains("?") && !OTHER_GROUP.matcher(name).matches()) {
        throw new NodeError("ERR_CRYPTO_OPERATION_FAILED", "Failed to set ECDH curve");
      }
    }
    return usable(groups, "ecdhCurve", list);
  }

  static boolean groupReaches(String group, StrengthFloor floor) {
    int size = Integer.parseInt(group.replaceAll("^\\D+|r1$", ""));
    if (group.startsWith("ffdhe")) {
      return floor.permitsDhPrime(size);
    }
    return (group.equals("x25519") ? 128 : size / 2) >= floor.securityBits();
  }

  static List<String> signatureSchemes(String list) {
    List<String> schemes = new ArrayList<>();
    for (String entry : list.toLowerCase(Locale.ROOT).split(":", -1)) {
      String name = schemeName(entry.replaceFirst("^\\?", "").strip());
      if (SCHEME.matcher(name).matches()) {
        schemes.add(name);
      } else if (!entry.startsWith("?") && !OTHER_SCHEME.matcher(name).matches()) {
        throw new NodeError(
            "ERR_CRYPTO_OPERATION_FAILED", "Unknown signature algorithm '" + entry + "'");
      }
    }
    return usable(schemes, "sigalgs", list);
  }

  private static String schemeName(String entry) {
    Matcher pair = KEY_AND_DIGEST.matcher(entry);
    String name = entry;
    if (pair.matches()) {
      String family =
          switch (pair.group(1)) {
            case "rsa" -> "rsa_pkcs1";
            case "rsa-pss", "pss" -> "rsa_pss_rsae";
            default -> pair.group(1);
          };
      name = family + "_sha" + pair.group(2);
    }
    return switch (name) {
      case "ecdsa_sha256" -> "ecdsa_secp256r1_sha256";
      case "ecdsa_sha384" -> "ecdsa_secp384r1_sha384";
      case "ecdsa_sha512" -> "ecdsa_secp521r1_sha512";
      case "rsa_pkcs1_sha224" -> "rsa_sha224";
      default -> name;
    };
  }

  private static List<String> usable(List<String> names, String option, String list) {
    if (names.isEmpty()) {
      throw new NodeError(
          "ERR_NOT_SUPPORTED",
          "Gyre has none of what the TLS option " + option + " names: '" + list + "'");
    }
    return names.stream().distinct().toList();
  }
}
