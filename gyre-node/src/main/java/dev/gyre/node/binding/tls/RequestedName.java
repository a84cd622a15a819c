package dev.gyre.node.binding.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.loop.spi.TlsCodec;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.List;
import javax.net.ssl.SNIMatcher;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.StandardConstants;
import org.jspecify.annotations.Nullable;

/**
 * Learns which host a client wants before its certificate is chosen, which a program may take its
 * time over. An engine with no certificate reads the client's hello, and then fails.
 */
final class RequestedName extends SNIMatcher {
  private String name = "";

  private RequestedName() {
    super(StandardConstants.SNI_HOST_NAME);
  }

  /** Returns null if the hello is incomplete, and an empty name if it has none or is no hello. */
  static @Nullable String in(ByteBuffer firstBytes) {
    RequestedName listener = new RequestedName();
    try {
      SSLEngine engine = SecureContext.enginesFor(List.of()).createSSLEngine();
      engine.setUseClientMode(false);
      SSLParameters parameters = engine.getSSLParameters();
      parameters.setSNIMatchers(List.of(listener));
      engine.setSSLParameters(parameters);
      TlsCodec codec = new TlsCodec(engine);
      codec.decrypt(firstBytes, plain -> {});
      // An answer, such as a request for another key share, also shows that the hello was whole.
      return codec.takeRecords().hasRemaining() || codec.isPeerClosed() ? listener.name : null;
    } catch (SSLException | GeneralSecurityException expected) {
      return listener.name;
    }
  }

  static String text(SNIServerName serverName) {
    return new String(serverName.getEncoded(), ISO_8859_1);
  }

  @Override
  public boolean matches(SNIServerName serverName) {
    name = text(serverName);
    return false;
  }
}
