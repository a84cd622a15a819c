package dev.gyre.node.binding.tls;

import static java.util.stream.Collectors.groupingBy;

import dev.gyre.node.binding.crypto.DerValue;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.security.auth.x500.X500Principal;

/** The certificates that a context knows, and the way from a peer's certificate to one of them. */
final class Authorities {
  private static final int LONGEST_CHAIN = 20;

  private final List<X509Certificate> certificates;
  private final Map<X500Principal, List<X509Certificate>> bySubject;

  Authorities(List<X509Certificate> certificates) {
    this.certificates = certificates;
    bySubject = certificates.stream().collect(groupingBy(X509Certificate::getSubjectX500Principal));
  }

  List<X509Certificate> certificates() {
    return certificates;
  }

  boolean contains(X509Certificate certificate) {
    return named(certificate.getSubjectX500Principal()).contains(certificate);
  }

  private List<X509Certificate> named(X500Principal subject) {
    return bySubject.getOrDefault(subject, List.of());
  }

  /**
   * Goes from the first of {@code sent} from issuer to issuer, as far as it can. A known issuer is
   * preferred to one that was sent, and after it only known ones count.
   */
  List<X509Certificate> pathFrom(List<X509Certificate> sent) {
    List<X509Certificate> path = new ArrayList<>(sent.subList(0, Math.min(1, sent.size())));
    while (!path.isEmpty() && path.size() < LONGEST_CHAIN) {
      X509Certificate child = path.get(path.size() - 1);
      if (isRoot(child)) {
        break;
      }
      Optional<X509Certificate> issuer = issuerAmong(named(child.getIssuerX500Principal()), path);
      if (issuer.isEmpty() && (path.size() == 1 || !contains(child))) {
        issuer = issuerAmong(sent, path);
      }
      if (issuer.isEmpty()) {
        break;
      }
      path.add(issuer.get());
    }
    return path;
  }

  /** An authority that was renewed may be there twice, under one name. */
  private static Optional<X509Certificate> issuerAmong(
      List<X509Certificate> candidates, List<X509Certificate> path) {
    X509Certificate child = path.get(path.size() - 1);
    return candidates.stream()
        .filter(candidate -> claimsIssuer(child, candidate) && !path.contains(candidate))
        .max(
            Comparator.<X509Certificate, Boolean>comparing(issuer -> isSignedBy(child, issuer))
                .thenComparing(Authorities::isCurrent)
                .thenComparing(Authorities::isRoot));
  }

  static boolean isRoot(X509Certificate certificate) {
    return claimsIssuer(certificate, certificate);
  }

  static boolean isSignedBy(X509Certificate child, X509Certificate issuer) {
    try {
      child.verify(issuer.getPublicKey());
      return true;
    } catch (GeneralSecurityException forged) {
      return false;
    }
  }

  private static boolean isCurrent(X509Certificate certificate) {
    try {
      certificate.checkValidity();
      return true;
    } catch (CertificateException outOfDate) {
      return false;
    }
  }

  private static boolean claimsIssuer(X509Certificate child, X509Certificate issuer) {
    if (!issuer.getSubjectX500Principal().equals(child.getIssuerX500Principal())) {
      return false;
    }
    try {
      DerValue wanted = DerValue.ofExtension(child, "2.5.29.35");
      DerValue keyId = DerValue.ofExtension(issuer, "2.5.29.14");
      return wanted == null
          || keyId == null
          || wanted.children().stream()
              .filter(field -> field.tagNumber() == 0)
              .allMatch(field -> Arrays.equals(field.content(), keyId.content()));
    } catch (CertificateParsingException malformed) {
      return false;
    }
  }
}
