package dev.gyre.node.binding.crypto;

import java.math.BigInteger;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.ECGenParameterSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;
import javax.security.auth.x500.X500Principal;
import org.jspecify.annotations.Nullable;

/** What JavaScript is told about a certificate. Every TLS client asks, so only the JDK is used. */
final class CertificateFacts {
  private static final int KEY_CERT_SIGN = 5;
  private static final Map<String, String> ATTRIBUTE_NAMES =
      Map.of(
          "1.2.840.113549.1.9.1", "emailAddress",
          "2.5.4.4", "SN",
          "2.5.4.5", "serialNumber",
          "2.5.4.12", "title",
          "2.5.4.15", "businessCategory",
          "2.5.4.17", "postalCode",
          "2.5.4.42", "GN");
  private static final Map<Object, String> ALT_NAME_KINDS =
      Map.of(1, "email", 2, "DNS", 4, "DirName", 6, "URI", 7, "IP Address", 8, "Registered ID");

  /** With one of these unquoted, a single name could pass for several. */
  private static final Pattern AMBIGUOUS = Pattern.compile("[,\"'\\\\\\p{Cntrl}]");

  private CertificateFacts() {}

  static Map<String, @Nullable Object> of(X509Certificate certificate)
      throws GeneralSecurityException {
    byte[] raw = certificate.getEncoded();
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.put("subject", attributes(certificate.getSubjectX500Principal()));
    facts.put("issuer", attributes(certificate.getIssuerX500Principal()));
    facts.put("subjectAltName", altNames(certificate.getSubjectAlternativeNames()));
    facts.put("ca", certificate.getBasicConstraints() >= 0 && maySignCertificates(certificate));
    facts.put("key", keyFacts(certificate.getPublicKey()));
    facts.put("validFrom", (double) certificate.getNotBefore().toInstant().toEpochMilli());
    facts.put("validTo", (double) certificate.getNotAfter().toInstant().toEpochMilli());
    facts.put("fingerprint", fingerprint(DigestAlgorithm.SHA1, raw));
    facts.put("fingerprint256", fingerprint(DigestAlgorithm.SHA256, raw));
    facts.put("fingerprint512", fingerprint(DigestAlgorithm.SHA512, raw));
    facts.put("keyUsage", certificate.getExtendedKeyUsage());
    facts.put("serialNumber", hex(certificate.getSerialNumber()));
    facts.put("raw", raw);
    return facts;
  }

  private static List<List<String>> attributes(X500Principal principal)
      throws GeneralSecurityException {
    List<List<String>> pairs = new ArrayList<>();
    try {
      for (Rdn part :
          new LdapName(principal.getName(X500Principal.RFC2253, ATTRIBUTE_NAMES)).getRdns()) {
        Object value = part.getValue();
        pairs.add(List.of(part.getType(), value instanceof String s ? s : Rdn.escapeValue(value)));
      }
    } catch (InvalidNameException malformed) {
      throw new GeneralSecurityException(malformed.getMessage(), malformed);
    }
    return pairs;
  }

  private static @Nullable String altNames(@Nullable Collection<List<?>> names) {
    return names == null
        ? null
        : names.stream().map(CertificateFacts::altName).collect(Collectors.joining(", "));
  }

  private static String altName(List<?> entry) {
    String kind = ALT_NAME_KINDS.get(entry.get(0));
    if (kind == null || !(entry.get(1) instanceof String name)) {
      return "othername:<unsupported>";
    }
    Matcher ambiguous = AMBIGUOUS.matcher(name);
    if (ambiguous.find()) {
      String escaped =
          ambiguous.replaceAll(
              found -> "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
      return kind + ":\"" + escaped + "\"";
    }
    return kind + ":" + (kind.equals("IP Address") ? name.toUpperCase(Locale.ROOT) : name);
  }

  private static Map<String, Object> keyFacts(PublicKey key) throws GeneralSecurityException {
    Map<String, Object> facts = new LinkedHashMap<>();
    byte[] encoded = key.getEncoded();
    if (key instanceof RSAPublicKey rsa) {
      facts.put("modulus", hex(rsa.getModulus()));
      facts.put("bits", rsa.getModulus().bitLength());
      facts.put("exponent", "0x" + rsa.getPublicExponent().toString(16).toUpperCase(Locale.ROOT));
      facts.put("pubkey", encoded);
    } else if (key instanceof ECPublicKey ec) {
      AlgorithmParameters parameters = AlgorithmParameters.getInstance("EC");
      parameters.init(ec.getParams());
      int bits = ec.getParams().getCurve().getField().getFieldSize();
      int pointBytes = 1 + 2 * ((bits + 7) / Byte.SIZE);
      facts.put("bits", bits);
      facts.put("pubkey", Arrays.copyOfRange(encoded, encoded.length - pointBytes, encoded.length));
      Curve.find(parameters.getParameterSpec(ECGenParameterSpec.class).getName())
          .ifPresent(
              curve -> {
                facts.put("asn1Curve", curve.nodeName());
                facts.put("nistCurve", curve.jwkName);
              });
    }
    return facts;
  }

  static boolean maySignCertificates(X509Certificate certificate) {
    boolean[] usages = certificate.getKeyUsage();
    return usages == null || usages[KEY_CERT_SIGN];
  }

  private static String fingerprint(DigestAlgorithm algorithm, byte[] raw)
      throws GeneralSecurityException {
    return HexFormat.ofDelimiter(":").withUpperCase().formatHex(algorithm.newDigest().digest(raw));
  }

  private static String hex(BigInteger number) {
    String digits = number.toString(16).toUpperCase(Locale.ROOT);
    return digits.length() % 2 == 0 ? digits : "0" + digits;
  }
}
