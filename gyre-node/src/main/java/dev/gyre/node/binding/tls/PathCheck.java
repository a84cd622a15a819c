package dev.gyre.node.binding.tls;

import dev.gyre.loop.spi.StrengthFloor;
import dev.gyre.node.binding.crypto.DerValue;
import dev.gyre.node.binding.crypto.GeneralName;
import java.io.IOException;
import java.security.AlgorithmParameters;
import java.security.NoSuchAlgorithmException;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a path of certificates, the peer's first. The JDK's validator would not do: it takes the
 * authority at the end on faith, dates, constraints and all.
 */
final class PathCheck {
  private static final String KEY_USAGE = "2.5.29.15";
  private static final String BASIC_CONSTRAINTS = "2.5.29.19";
  private static final String EXTENDED_KEY_USAGE = "2.5.29.37";
  private static final String NETSCAPE_TYPE = "2.16.840.1.113730.1.1";

  /** The last five, on revocation lists and policies, ask nothing of a peer that sets no policy. */
  private static final Set<String> UNDERSTOOD =
      Set.of(
          KEY_USAGE,
          BASIC_CONSTRAINTS,
          EXTENDED_KEY_USAGE,
          NETSCAPE_TYPE,
          NameConstraints.EXTENSION,
          "2.5.29.17",
          "2.5.29.31",
          "2.5.29.32",
          "2.5.29.33",
          "2.5.29.36",
          "2.5.29.54");

  private static final String SERVER_PURPOSE = "1.3.6.1.5.5.7.3.1";
  private static final String CLIENT_PURPOSE = "1.3.6.1.5.5.7.3.2";

  private static final int DIGITAL_SIGNATURE = 0;
  private static final int KEY_ENCIPHERMENT = 2;
  private static final int KEY_AGREEMENT = 4;
  private static final int CERTIFICATE_SIGNING = 5;
  static final int CRL_SIGNING = 6;

  private final List<X509Certificate> path;
  private @Nullable Flaw flaw;

  PathCheck(List<X509Certificate> path) {
    this.path = path;
  }

  /** The last one found. */
  @Nullable Flaw flaw() {
    return flaw;
  }

  void note(@Nullable Flaw found) {
    if (found != null) {
      flaw = found;
    }
  }

  private void require(boolean holds, Flaw otherwise) {
    note(holds ? null : otherwise);
  }

  void checkRoles(boolean peerIsServer) {
    int authoritiesBelow = 0;
    for (int depth = 0; depth < path.size(); depth++) {
      X509Certificate certificate = path.get(depth);
      Set<String> critical = certificate.getCriticalExtensionOIDs();
      require(critical == null || UNDERSTOOD.containsAll(critical), Flaw.CRITICAL_EXTENSION);
      try {
        boolean fits = depth == 0 ? suitsPeer(certificate, peerIsServer) : isAuthority(depth);
        require(fits && hasPurpose(certificate, peerIsServer), Flaw.INVALID_PURPOSE);
        // Names that cannot be shown would leave the host to be matched with the common name.
        for (GeneralName name : GeneralName.alternativesOf(certificate)) {
          name.describe();
        }
      } catch (CertificateParsingException malformed) {
        note(Flaw.INVALID_EXTENSION);
      }
      if (depth > 0) {
        int limit = certificate.getBasicConstraints();
        require(limit < 0 || authoritiesBelow <= limit, Flaw.PATH_LENGTH_EXCEEDED);
        authoritiesBelow += isSelfIssued(certificate) ? 0 : 1;
      }
    }
  }

  private boolean isAuthority(int depth) {
    X509Certificate certificate = path.get(depth);
    if (certificate.getExtensionValue(BASIC_CONSTRAINTS) != null) {
      return certificate.getBasicConstraints() >= 0;
    }
    // Roots from before that extension are still in use.
    return depth == path.size() - 1
        && (certificate.getKeyUsage() != null
            || (certificate.getVersion() == 1 && Authorities.isRoot(certificate)));
  }

  private static boolean suitsPeer(X509Certificate certificate, boolean isServer)
      throws CertificateParsingException {
    DerValue netscapeType = DerValue.ofExtension(certificate, NETSCAPE_TYPE);
    if (netscapeType != null) {
      byte[] bits = netscapeType.content();
      if (bits.length < 2 || (bits[1] & (isServer ? 0x40 : 0x80)) == 0) {
        return false;
      }
    }
    return allowsAny(certificate, DIGITAL_SIGNATURE, KEY_AGREEMENT)
        || (isServer && allowsAny(certificate, KEY_ENCIPHERMENT));
  }

  private static boolean hasPurpose(X509Certificate certificate, boolean ofServer)
      throws CertificateParsingException {
    List<String> purposes = certificate.getExtendedKeyUsage();
    return purposes == null
        ? certificate.getExtensionValue(EXTENDED_KEY_USAGE) == null
        : purposes.contains(ofServer ? SERVER_PURPOSE : CLIENT_PURPOSE);
  }

  /** The JDK reports an extension that it cannot parse as absent, which would allow everything. */
  static boolean allowsAny(X509Certificate certificate, int... usages) {
    boolean[] allowed = certificate.getKeyUsage();
    return allowed == null
        ? certificate.getExtensionValue(KEY_USAGE) == null
        : IntStream.of(usages).anyMatch(usage -> allowed[usage]);
  }

  /**
   * Looks at all but the first key. A root's signature on itself proves nothing, so may be weak.
   */
  void checkStrength(StrengthFloor floor) {
    for (int depth = 0; depth < path.size(); depth++) {
      X509Certificate certificate = path.get(depth);
      require(depth == 0 || floor.permitsKey(certificate.getPublicKey()), Flaw.CA_KEY_TOO_SMALL);
      require(
          Authorities.isRoot(certificate) || hasStrongSignature(certificate, floor),
          Flaw.CA_MD_TOO_WEAK);
    }
  }

  private static boolean hasStrongSignature(X509Certificate certificate, StrengthFloor floor) {
    String algorithm = certificate.getSigAlgName();
    if (!algorithm.equals("RSASSA-PSS")) {
      return floor.permitsSignature(algorithm, null);
    }
    try {
      AlgorithmParameters parameters = AlgorithmParameters.getInstance(algorithm);
      byte[] encoded = certificate.getSigAlgParams();
      if (encoded == null) {
        return false;
      }
      parameters.init(encoded);
      return floor.permitsSignature(algorithm, parameters);
    } catch (NoSuchAlgorithmException | IOException malformed) {
      return false;
    }
  }

  // By the real clock even under a simulation, whose certificates were made in the real world.
  void checkSignaturesAndDates() {
    Instant now = Instant.now();
    for (int depth = path.size() - 1; depth >= 0; depth--) {
      X509Certificate certificate = path.get(depth);
      if (depth + 1 < path.size()) {
        X509Certificate issuer = path.get(depth + 1);
        require(allowsAny(issuer, CERTIFICATE_SIGNING), Flaw.NO_CERTIFICATE_SIGNING);
        require(Authorities.isSignedBy(certificate, issuer), Flaw.CERT_SIGNATURE_FAILURE);
      }
      require(!now.isBefore(certificate.getNotBefore().toInstant()), Flaw.CERT_NOT_YET_VALID);
      require(!now.isAfter(certificate.getNotAfter().toInstant()), Flaw.CERT_HAS_EXPIRED);
    }
  }

  void checkNames() {
    try {
      for (int above = 1; above < path.size(); above++) {
        NameConstraints constraints = NameConstraints.of(path.get(above));
        for (int depth = 0; constraints != null && depth < above; depth++) {
          if (depth == 0 || !isSelfIssued(path.get(depth))) {
            note(constraints.judge(path.get(depth), /* isPeer= */ depth == 0));
          }
        }
      }
    } catch (CertificateParsingException malformed) {
      note(Flaw.INVALID_EXTENSION);
    }
  }

  private static boolean isSelfIssued(X509Certificate certificate) {
    return certificate.getSubjectX500Principal().equals(certificate.getIssuerX500Principal());
  }
}
