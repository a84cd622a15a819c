package dev.gyre.loop.tls;

import dev.gyre.loop.spi.StrengthFloor;
import dev.gyre.loop.spi.TlsCodec;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.LongSupplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;

/** What a TLS peer must do that the JDK does not hold it to. */
final class PeerCheck {
  private static final int MOST_RENEGOTIATIONS = 3;
  private static final long WINDOW_NANOS = Duration.ofMinutes(10).toNanos();
  private static final Integer DNS_NAME = 2;

  private final TlsCodec codec;
  private final LongSupplier nowNanos;
  private int completionsChecked;
  private int renegotiationsBeforeWindow;
  private int renegotiationsChecked;
  private long windowStartNanos;

  PeerCheck(TlsCodec codec, LongSupplier nowNanos) {
    this.codec = codec;
    this.nowNanos = nowNanos;
    if (checksHostItself(codec.engine())) {
      SSLParameters parameters = codec.engine().getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("");
      codec.engine().setSSLParameters(parameters);
    }
  }

  /** The JDK matches no certificate to a name with an underscore. */
  private static boolean checksHostItself(SSLEngine engine) {
    return engine.getUseClientMode() && engine.getPeerHost().contains("_");
  }

  /** Call after decrypting, and before any of the plain text is delivered. */
  void run() throws SSLException, CertificateException {
    if (codec.renegotiations() > renegotiationsChecked) {
      limitRenegotiation(nowNanos.getAsLong());
    }
    if (codec.completions() > completionsChecked) {
      boolean isNewHandshake = completionsChecked == 0 || !codec.isTls13();
      completionsChecked = codec.completions();
      if (isNewHandshake) {
        checkCertificate(codec.engine());
      }
    }
  }

  /** Otherwise one connection could keep the loop's thread busy with handshakes. */
  private void limitRenegotiation(long atNanos) throws SSLException {
    if (renegotiationsChecked == 0 || atNanos - windowStartNanos >= WINDOW_NANOS) {
      windowStartNanos = atNanos;
      renegotiationsBeforeWindow = renegotiationsChecked;
    }
    renegotiationsChecked = codec.renegotiations();
    if (renegotiationsChecked - renegotiationsBeforeWindow > MOST_RENEGOTIATIONS) {
      throw new SSLException("The peer renegotiates too often");
    }
  }

  private static void checkCertificate(SSLEngine engine) throws SSLException, CertificateException {
    X509Certificate certificate;
    try {
      certificate = (X509Certificate) engine.getSession().getPeerCertificates()[0];
    } catch (SSLPeerUnverifiedException anonymous) {
      if (engine.getUseClientMode()) {
        throw anonymous;
      }
      // The engine has refused such a client already, if a certificate was required.
      return;
    }
    // The JDK does not look at a certificate that is itself trusted.
    certificate.checkValidity();
    if (!StrengthFloor.USUAL.permitsKey(certificate.getPublicKey())) {
      throw new CertificateException("The key of the peer's certificate is too small");
    }
    String host = engine.getPeerHost();
    if (checksHostItself(engine) && !isFor(certificate, host)) {
      throw new CertificateException("The certificate is not for " + host);
    }
  }

  private static boolean isFor(X509Certificate certificate, String host)
      throws CertificateException {
    String domain = host.substring(host.indexOf('.') + 1);
    // A wildcard stands for one label, and never right under a top-level domain.
    String wildcard = domain.contains(".") ? "*." + domain : host;
    Collection<List<?>> names = certificate.getSubjectAlternativeNames();
    return names != null
        && names.stream()
            .filter(name -> name.get(0).equals(DNS_NAME))
            .map(name -> name.get(1).toString())
            .anyMatch(name -> name.equalsIgnoreCase(host) || name.equalsIgnoreCase(wildcard));
  }
}
