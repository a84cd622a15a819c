package dev.gyre.loop;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.StrengthFloor;
import java.net.IDN;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.StandardConstants;

/** Settings for {@link TlsSocket} and {@link TlsServer}. Immutable, so safe on any thread. */
public final class TlsOptions {
  private static final Pattern ADDRESS = Pattern.compile("[\\d.]+|.*:.*");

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

  /** An engine for one connection to {@code host}, whose certificate it checks. */
  public SSLEngine clientEngine(String host, int port) {
    String name = host.replaceFirst("\\.$", "");
    SSLEngine engine = context.createSSLEngine(name, port);
    engine.setUseClientMode(true);
    SSLParameters parameters = parametersOf(engine);
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    if (!ADDRESS.matcher(name).matches()) {
      // SNIHostName would refuse an underscore.
      byte[] ascii = IDN.toASCII(name).getBytes(US_ASCII);
      parameters.setServerNames(
          List.of(new SNIServerName(StandardConstants.SNI_HOST_NAME, ascii) {}));
    }
    engine.setSSLParameters(parameters);
    return engine;
  }

  /** An engine for one accepted connection. */
  public SSLEngine serverEngine() {
    SSLEngine engine = context.createSSLEngine();
    engine.setUseClientMode(false);
    SSLParameters parameters = parametersOf(engine);
    parameters.setNeedClientAuth(requiresClientCertificate);
    engine.setSSLParameters(parameters);
    return engine;
  }

  private SSLParameters parametersOf(SSLEngine engine) {
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setApplicationProtocols(applicationProtocols.toArray(String[]::new));
    parameters.setAlgorithmConstraints(StrengthFloor.USUAL);
    return parameters;
  }
}
