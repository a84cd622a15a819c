package dev.gyre.node.binding.crypto;

import java.math.BigInteger;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.ECGenParameterSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

  private CertificateFacts() {}

  static Map<String, @Nullable Object> of(X509Certificate certificate)
      throws GeneralSecurityException {
    byte[] raw = certificate.getEncoded();
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.put("subject", attributes(certificate.getSubjectX500Principal()));
    facts.put("issuer", attributes(certificate.getIssuerX500Principal()));
    facts.put("subjectAltName", altNames(certificate));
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

  /** Malformed names are not shown, and a TLS peer that has them is not trusted. */
  private static @Nullable String altNames(X509Certificate certificate) {
    List<String> names = new ArrayList<>();
    try {
      for (GeneralName name : GeneralName.alternativesOf(certificate)) {
        names.add(name.describe());
      }
    } catch (CertificateParsingException malformed) {
      return null;
    }
    return names.isEmpty() ? null : String.join(", ", names);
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
