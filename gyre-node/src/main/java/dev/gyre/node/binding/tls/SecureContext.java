package dev.gyre.node.binding.tls;

import java.security.GeneralSecurityException;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;

/** The settings that connections share. No suites means the JDK's usual ones. */
record SecureContext(
    SSLContext engines, Authorities authorities, List<String> versions, List<String> suites) {

  static SSLContext enginesFor(List<Identity> identities) throws GeneralSecurityException {
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(
        new KeyManager[] {new IdentityChooser(identities)},
        new TrustManager[] {new LateTrust()},
        null);
    return context;
  }

  SSLEngine newEngine(boolean isClient) {
    SSLEngine engine = engines.createSSLEngine();
    engine.setUseClientMode(isClient);
    engine.setEnabledProtocols(versions.toArray(String[]::new));
    if (!suites.isEmpty()) {
      engine.setEnabledCipherSuites(suites.toArray(String[]::new));
    }
    return engine;
  }
}
