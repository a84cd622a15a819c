package dev.gyre.node.binding.tls;

import dev.gyre.node.engine.NodeError;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** The certificates that a context trusts. The JDK judges a chain; OpenSSL's codes say why not. */
final class Authorities {
  private static final int LONGEST_CHAIN = 10;

  /** Null stands for the JDK's own. */
  private final @Nullable List<X509Certificate> chosen;

  private @Nullable X509TrustManager manager;

  Authorities(@Nullable List<X509Certificate> chosen) {
    this.chosen = chosen;
  }

  List<X509Certificate> certificates() {
    return chosen != null ? chosen : List.of(manager().getAcceptedIssuers());
  }

  /** Continues a chain with those of its issuers that are known here. */
  List<X509Certificate> completed(List<X509Certificate> chain) {
    List<X509Certificate> whole = new ArrayList<>(chain);
    while (!whole.isEmpty() && whole.size() < LONGEST_CHAIN && !isSelfIssued(last(whole))) {
      X509Certificate child = last(whole);
      var issuer = certificates().stream().filter(known -> isIssuer(known, child)).findFirst();
      if (issuer.isEmpty()) {
        break;
      }
      whole.add(issuer.get());
    }
    return whole;
  }

  /** Returns why a peer's chain cannot be trusted, or null if it can. */
  @Nullable NodeError judge(List<X509Certificate> chain, boolean peerIsServer) {
    if (chain.isEmpty()) {
      return new NodeError("UNABLE_TO_GET_ISSUER_CERT", "unable to get issuer certificate");
    }
    // The JDK does not look at the dates of a certificate that is itself trusted.
    NodeError outOfDate = checkDates(chain.subList(0, 1));
    if (outOfDate != null) {
      return outOfDate;
    }
    if (certificates().isEmpty()) {
      return untrusted(chain);
    }
    try {
      X509Certificate[] array = chain.toArray(X509Certificate[]::new);
      if (peerIsServer) {
        manager().checkServerTrusted(array, "UNKNOWN");
      } else {
        manager().checkClientTrusted(array, "UNKNOWN");
      }
      return null;
    } catch (CertificateException refusal) {
      return explain(chain, refusal);
    }
  }

  private NodeError explain(List<X509Certificate> chain, CertificateException refusal) {
    List<X509Certificate> whole = completed(chain);
    NodeError outOfDate = checkDates(whole);
    if (outOfDate != null) {
      return outOfDate;
    }
    if (whole.stream().noneMatch(certificates()::contains)) {
      return untrusted(chain);
    }
    String reason = String.valueOf(refusal.getMessage());
    return new NodeError(reason.contains("usage") ? "INVALID_PURPOSE" : "CERT_REJECTED", reason);
  }

  private static NodeError untrusted(List<X509Certificate> chain) {
    if (isSelfIssued(last(chain))) {
      return chain.size() == 1
          ? new NodeError("DEPTH_ZERO_SELF_SIGNED_CERT", "self-signed certificate")
          : new NodeError(
              "SELF_SIGNED_CERT_IN_CHAIN", "self-signed certificate in certificate chain");
    }
    return chain.size() == 1
        ? new NodeError("UNABLE_TO_VERIFY_LEAF_SIGNATURE", "unable to verify the first certificate")
        : new NodeError(
            "UNABLE_TO_GET_ISSUER_CERT_LOCALLY", "unable to get local issuer certificate");
  }

  // By the real clock, even under a simulation, because that is the one the JDK judges by.
  private static @Nullable NodeError checkDates(List<X509Certificate> chain) {
    Instant now = Instant.now();
    for (X509Certificate certificate : chain) {
      if (now.isAfter(certificate.getNotAfter().toInstant())) {
        return new NodeError("CERT_HAS_EXPIRED", "certificate has expired");
      }
      if (now.isBefore(certificate.getNotBefore().toInstant())) {
        return new NodeError("CERT_NOT_YET_VALID", "certificate is not yet valid");
      }
    }
    return null;
  }

  private static X509Certificate last(List<X509Certificate> chain) {
    return chain.get(chain.size() - 1);
  }

  private static boolean isSelfIssued(X509Certificate certificate) {
    return isIssuer(certificate, certificate);
  }

  private static boolean isIssuer(X509Certificate parent, X509Certificate child) {
    return parent.getSubjectX500Principal().equals(child.getIssuerX500Principal());
  }

  private X509TrustManager manager() {
    if (manager == null) {
      try {
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
        factory.init(chosen == null ? null : storeOf(chosen));
        manager = (X509TrustManager) factory.getTrustManagers()[0];
      } catch (GeneralSecurityException | IOException failure) {
        throw new NodeError(
            "ERR_CRYPTO_OPERATION_FAILED", "Cannot load the trusted certificates: " + failure);
      }
    }
    return manager;
  }

  private static KeyStore storeOf(List<X509Certificate> certificates)
      throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    for (X509Certificate certificate : certificates) {
      store.setCertificateEntry(Integer.toString(store.size()), certificate);
    }
    return store;
  }
}
