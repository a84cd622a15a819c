package dev.gyre.node.binding.tls;

import dev.gyre.engine.NodeError;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** The authorities that come with the JDK. */
final class BundledRoots {
  private static @Nullable X509TrustManager manager;

  private BundledRoots() {}

  static List<X509Certificate> certificates() {
    return List.of(manager().getAcceptedIssuers());
  }

  /** The JDK keeps some roots only for what they issued before they lost its trust. */
  static boolean distrusts(List<X509Certificate> path, boolean peerIsServer) {
    if (!peerIsServer || !certificates().contains(path.get(path.size() - 1))) {
      return false;
    }
    try {
      manager().checkServerTrusted(path.toArray(X509Certificate[]::new), "UNKNOWN");
      return false;
    } catch (CertificateException refused) {
      return true;
    }
  }

  private static synchronized X509TrustManager manager() {
    if (manager == null) {
      try {
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
        factory.init((KeyStore) null);
        manager = (X509TrustManager) factory.getTrustManagers()[0];
      } catch (GeneralSecurityException failure) {
        throw new NodeError(
            "ERR_CRYPTO_OPERATION_FAILED", "Cannot load the trusted certificates: " + failure);
      }
    }
    return manager;
  }
}
