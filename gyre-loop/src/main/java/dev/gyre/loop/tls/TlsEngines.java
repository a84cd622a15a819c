package dev.gyre.loop.tls;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.gyre.loop.TlsOptions;
import dev.gyre.loop.spi.StrengthFloor;
import java.net.IDN;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.StandardConstants;

/** Makes the JDK's engines as a user's options say. */
final class TlsEngines {
  private static final Pattern ADDRESS = Pattern.compile("[\\d.]+|.*:.*");

  private TlsEngines() {}

  /** An engine for one connection to {@code host}, whose certificate it checks. */
  static SSLEngine forClient(TlsOptions options, String host, int port) {
    String name = host.replaceFirst("\\.$", "");
    SSLEngine engine = options.context().createSSLEngine(name, port);
    engine.setUseClientMode(true);
    SSLParameters parameters = parametersOf(options, engine);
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
  static SSLEngine forServer(TlsOptions options) {
    SSLEngine engine = options.context().createSSLEngine();
    engine.setUseClientMode(false);
    SSLParameters parameters = parametersOf(options, engine);
    parameters.setNeedClientAuth(options.requiresClientCertificate());
    engine.setSSLParameters(parameters);
    return engine;
  }

  private static SSLParameters parametersOf(TlsOptions options, SSLEngine engine) {
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setApplicationProtocols(options.applicationProtocols().toArray(String[]::new));
    parameters.setAlgorithmConstraints(StrengthFloor.USUAL);
    return parameters;
  }
}
