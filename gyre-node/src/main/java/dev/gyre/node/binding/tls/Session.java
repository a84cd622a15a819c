package dev.gyre.node.binding.tls;

import dev.gyre.engine.Weighty;
import dev.gyre.loop.spi.StrengthFloor;
import dev.gyre.loop.spi.TlsCodec;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;

/**
 * One side of a TLS connection.
 *
 * @param serverTrust the server's own, where {@code trust} is that of a context chosen by name
 */
record Session(
    TlsCodec codec, Engines engines, StrengthFloor floor, Trust trust, @Nullable Trust serverTrust)
    implements Weighty {
  /** The JDK's engine, and a record each way. */
  private static final int USUAL_BYTES = 32 << 10;

  @Override
  public long heldBytes() {
    return USUAL_BYTES;
  }

  SSLEngine engine() {
    return codec.engine();
  }

  List<X509Certificate> localChain() {
    return toList(engine().getSession().getLocalCertificates());
  }

  List<X509Certificate> peerPath() {
    List<X509Certificate> sent = peerChain();
    return sent.isEmpty() ? sent : trust.pathFrom(sent);
  }

  /** Why the peer cannot be trusted, or null if it can. */
  @Nullable Flaw judgePeer() {
    boolean peerIsServer = engine().getUseClientMode();
    Flaw flaw = trust.judge(peerChain(), peerIsServer, floor);
    if (flaw != null || serverTrust == null) {
      return flaw;
    }
    // Asking for a name must not get a client past the server's `ca` or `crl`.
    if (serverTrust.isChosen() && !trust.isChosen()) {
      return serverTrust.judge(peerChain(), peerIsServer, floor);
    }
    return serverTrust.revocations().revokesAny(peerPath()) ? Flaw.CERT_REVOKED : null;
  }

  private List<X509Certificate> peerChain() {
    try {
      return toList(engine().getSession().getPeerCertificates());
    } catch (SSLPeerUnverifiedException noneWasSent) {
      return List.of();
    }
  }

  private static List<X509Certificate> toList(Certificate @Nullable [] chain) {
    return chain == null ? List.of() : Stream.of(chain).map(X509Certificate.class::cast).toList();
  }
}
