package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.security.NoSuchAlgorithmException;
import java.util.List;
import javax.net.ssl.SSLContext;

/** Settings for {@link TlsSocket} and {@link TlsServer}. Immutable, so safe on any thread. */
public final class TlsOptions {
  private final SSLContext context;
  private final List<String> applicationProtocols;
  private final boolean requiresClientCertificate;

  private TlsOptions(
      SSLContext context, List<String> applicationProtocols, boolean requiresClientCertificate) {
    this.context = context;
    this.applicationProtocols = applicationProtocols;
    this.requiresClientCertificate = requiresClientCertificate;
  }

  /**
   * For a client that trusts the authorities that the JVM does.
   *
   * @throws IllegalStateException if the JVM's own TLS settings are broken
   */
  public static TlsOptions defaults() {
    try {
      return of(SSLContext.getDefault());
    } catch (NoSuchAlgorithmException broken) {
      throw new IllegalStateException("The JVM has no default SSLContext", broken);
    }
  }

  /** Takes keys, trusted authorities, versions and ciphers from {@code context}. */
  public static TlsOptions of(SSLContext context) {
    return new TlsOptions(requireNonNull(context, "context"), List.of(), false);
  }

  /** Offers or accepts these protocols by ALPN, the preferred one first. */
  public TlsOptions withApplicationProtocols(String... protocols) {
    return new TlsOptions(context, List.of(protocols), requiresClientCertificate);
  }

  /** Makes a server refuse a client that has no trusted certificate. */
  public TlsOptions withClientCertificateRequired() {
    return new TlsOptions(context, applicationProtocols, true);
  }

  /** Where keys, trusted authorities, versions and ciphers come from. */
  public SSLContext context() {
    return context;
  }

  /** The protocols for ALPN, the preferred one first. */
  public List<String> applicationProtocols() {
    return applicationProtocols;
  }

  /** Whether a server refuses a client that has no trusted certificate. */
  public boolean requiresClientCertificate() {
    return requiresClientCertificate;
  }
}
