package dev.gyre.node.binding.tls;

import java.security.GeneralSecurityException;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The option {@code crl}. Once there is any list, every issuer in a chain must have one. */
record Revocations(List<X509CRL> lists) {
  @Nullable Flaw judge(List<X509Certificate> path) {
    Flaw flaw = null;
    for (int depth = 0; depth < path.size() && !lists.isEmpty(); depth++) {
      Flaw found = judge(path.get(depth), path.get(Math.min(depth + 1, path.size() - 1)));
      flaw = found == null ? flaw : found;
    }
    return flaw;
  }

  boolean revokesAny(List<X509Certificate> path) {
    return lists.stream().anyMatch(list -> path.stream().anyMatch(list::isRevoked));
  }

  private @Nullable Flaw judge(X509Certificate certificate, X509Certificate issuer) {
    X509CRL list =
        lists.stream()
            .filter(
                one -> one.getIssuerX500Principal().equals(certificate.getIssuerX500Principal()))
            .max(
                Comparator.<X509CRL, Boolean>comparing(one -> flawOf(one, issuer) == null)
                    .thenComparing(one -> one.getThisUpdate().toInstant()))
            .orElse(null);
    if (list == null) {
      return Flaw.UNABLE_TO_GET_CRL;
    }
    return list.isRevoked(certificate) ? Flaw.CERT_REVOKED : flawOf(list, issuer);
  }

  private static @Nullable Flaw flawOf(X509CRL list, X509Certificate issuer) {
    // Such a list is partial or a delta, so being absent from it proves nothing.
    Set<String> critical = list.getCriticalExtensionOIDs();
    if (critical != null && !critical.isEmpty()) {
      return Flaw.CRITICAL_CRL_EXTENSION;
    }
    try {
      list.verify(issuer.getPublicKey());
    } catch (GeneralSecurityException forged) {
      return Flaw.CRL_SIGNATURE_FAILURE;
    }
    Instant now = Instant.now();
    if (now.isBefore(list.getThisUpdate().toInstant())) {
      return Flaw.CRL_NOT_YET_VALID;
    }
    if (list.getNextUpdate() != null && now.isAfter(list.getNextUpdate().toInstant())) {
      return Flaw.CRL_HAS_EXPIRED;
    }
    return PathCheck.allowsAny(issuer, PathCheck.CRL_SIGNING) ? null : Flaw.NO_CRL_SIGNING;
  }
}
