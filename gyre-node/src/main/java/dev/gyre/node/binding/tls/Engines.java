package dev.gyre.node.binding.tls;

import dev.gyre.engine.NodeError;
import java.security.GeneralSecurityException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Makes engines that have the same identities, and can resume one another's sessions. */
final class Engines {
  static final int MOST_CLIENT_SESSIONS = 256;

  private final List<Identity> identities;
  private final SSLContext context;

  /** The JDK does not say whether it resumed, but only a full handshake proves the server. */
  private final Set<SSLEngine> fullHandshakes = Collections.newSetFromMap(new WeakHashMap<>());

  Engines(List<Identity> identities) {
    this.identities = identities;
    try {
      context = SSLContext.getInstance("TLS");
      context.init(
          new KeyManager[] {new IdentityChooser(identities, this::noteServing)},
          new TrustManager[] {new LateTrust(fullHandshakes::add)},
          null);
    } catch (GeneralSecurityException failure) {
      throw new NodeError("ERR_CRYPTO_OPERATION_FAILED", "Cannot set TLS up: " + failure);
    }
    context.getClientSessionContext().setSessionCacheSize(MOST_CLIENT_SESSIONS);
  }

  /** To check a ticket the JDK asks for the identity too, but before it has a session. */
  private void noteServing(SSLEngine engine) {
    if (engine.getHandshakeSession() != null) {
      fullHandshakes.add(engine);
    }
  }

  List<Identity> identities() {
    return identities;
  }

  List<String> usualCipherSuites() {
    return List.of(context.getDefaultSSLParameters().getCipherSuites());
  }

  /** The JDK resumes by the peer's host, so a session's name is given as that. */
  SSLEngine newClient(@Nullable String sessionToResume) {
    String name = sessionToResume == null ? UUID.randomUUID().toString() : sessionToResume;
    SSLEngine engine = context.createSSLEngine(name, 1);
    engine.setUseClientMode(true);
    return engine;
  }

  SSLEngine newServer(int sessionSeconds) {
    context.getServerSessionContext().setSessionTimeout(sessionSeconds);
    SSLEngine engine = context.createSSLEngine();
    engine.setUseClientMode(false);
    return engine;
  }

  boolean hasResumed(SSLEngine engine) {
    return !fullHandshakes.contains(engine);
  }
}
