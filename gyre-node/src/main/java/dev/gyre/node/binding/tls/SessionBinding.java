package dev.gyre.node.binding.tls;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.gyre.loop.spi.TlsCodec;
import dev.gyre.node.engine.Args;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsFunction;
import dev.gyre.node.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import java.net.IDN;
import java.nio.ByteBuffer;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.StandardConstants;
import org.jspecify.annotations.Nullable;

/** One side of a TLS connection, from memory to memory. JavaScript carries the records. */
public final class SessionBinding implements Binding {
  private record Session(TlsCodec codec, Authorities authorities) {
    SSLEngine engine() {
      return codec.engine();
    }

    List<X509Certificate> peerChain() {
      try {
        return toList(engine().getSession().getPeerCertificates());
      } catch (SSLPeerUnverifiedException noneWasSent) {
        return List.of();
      }
    }
  }

  @Override
  public void define(Exports exports) {
    exports.function("connect", SessionBinding::connect);
    exports.function("accept", SessionBinding::accept);
    exports.function("requestedName", args -> RequestedName.in(args.bytes(0)));
    exports.function("receive", args -> receive(session(args).codec(), args.bytes(1)));
    exports.function("encrypt", args -> encrypt(session(args).codec(), args.array(1)));
    exports.function("close", args -> close(session(args).codec()));
    exports.function("describe", args -> describe(session(args).engine()));
    exports.function(
        "peerChain", args -> args.isNullish(0) ? List.of() : wholeChain(session(args)));
    exports.function("verify", args -> verify(session(args)));
  }

  private static Session session(Args args) {
    return args.handle(0, Session.class);
  }

  private static Session connect(Args args) {
    SecureContext context = args.handle(0, SecureContext.class);
    SSLEngine engine = context.newEngine(/* isClient= */ true);
    SSLParameters parameters = engine.getSSLParameters();
    try {
      parameters.setApplicationProtocols(args.strings(1).toArray(String[]::new));
      if (!args.isNullish(2)) {
        parameters.setServerNames(List.of(hostName(args.string(2))));
      }
    } catch (IllegalArgumentException refused) {
      throw new NodeError("ERR_INVALID_ARG_VALUE", "Cannot begin TLS: " + refused.getMessage());
    }
    engine.setSSLParameters(parameters);
    return new Session(new TlsCodec(engine), context.authorities());
  }

  /** {@link SNIHostName} would refuse names that work, such as those with an underscore. */
  private static SNIServerName hostName(String name) {
    byte[] ascii = IDN.toASCII(name.replaceFirst("\\.$", "")).getBytes(US_ASCII);
    return new SNIServerName(StandardConstants.SNI_HOST_NAME, ascii) {};
  }

  private static Session accept(Args args) {
    SecureContext context = args.handle(0, SecureContext.class);
    SSLEngine engine = context.newEngine(/* isClient= */ false);
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setApplicationProtocols(args.strings(1).toArray(String[]::new));
    if (args.bool(2) && args.bool(3)) {
      parameters.setNeedClientAuth(true);
    } else {
      parameters.setWantClientAuth(args.bool(2));
    }
    engine.setSSLParameters(parameters);
    if (!args.isNullish(4)) {
      JsFunction chooser = args.function(4);
      engine.setHandshakeApplicationProtocolSelector(
          (asking, offered) ->
              chooser.evaluate(serverName(asking.getHandshakeSession()), offered).stringOrNull(0));
    }
    return new Session(new TlsCodec(engine), context.authorities());
  }

  /** Returns plain text, records to send, whether established, whether closed, and an error. */
  private static List<@Nullable Object> receive(TlsCodec codec, ByteBuffer records) {
    @Nullable Object[] outcome = new Object[5];
    boolean peerSpeaksTls = true;
    try {
      codec.decrypt(records, plain -> outcome[0] = toArray(plain));
    } catch (SSLException failure) {
      outcome[4] = TlsErrors.toNodeError(failure);
      peerSpeaksTls = !TlsErrors.isNotTls(failure);
    }
    ByteBuffer reply = codec.takeRecords();
    // As in Node, a plain HTTP client sees a hang-up, not an alert that it cannot parse.
    outcome[1] = peerSpeaksTls && reply.hasRemaining() ? toArray(reply) : null;
    outcome[2] = codec.isEstablished();
    outcome[3] = codec.isPeerClosed();
    return Arrays.<@Nullable Object>asList(outcome);
  }

  private static byte[] encrypt(TlsCodec codec, Args parts) {
    ByteBuffer[] plain = new ByteBuffer[parts.count()];
    Arrays.setAll(plain, parts::bytes);
    try {
      codec.encrypt(plain);
    } catch (SSLException failure) {
      throw TlsErrors.toNodeError(failure);
    }
    return toArray(codec.takeRecords());
  }

  private static byte[] close(TlsCodec codec) {
    try {
      codec.closeOutbound();
    } catch (SSLException failure) {
      throw TlsErrors.toNodeError(failure);
    }
    return toArray(codec.takeRecords());
  }

  private static Map<String, @Nullable Object> describe(SSLEngine engine) {
    SSLSession session = engine.getSession();
    Map<String, @Nullable Object> facts = new HashMap<>();
    facts.put("servername", serverName(session));
    facts.put("protocol", engine.getApplicationProtocol());
    facts.put("version", session.getProtocol());
    facts.put("suite", session.getCipherSuite());
    facts.put("localChain", toList(session.getLocalCertificates()));
    return facts;
  }

  private static List<X509Certificate> wholeChain(Session session) {
    return session.authorities().completed(session.peerChain());
  }

  private static @Nullable NodeError verify(Session session) {
    return session.authorities().judge(session.peerChain(), session.engine().getUseClientMode());
  }

  private static @Nullable String serverName(SSLSession session) {
    return ((ExtendedSSLSession) session)
        .getRequestedServerNames().stream().map(RequestedName::text).findFirst().orElse(null);
  }

  private static List<X509Certificate> toList(Certificate @Nullable [] chain) {
    return chain == null ? List.of() : Stream.of(chain).map(X509Certificate.class::cast).toList();
  }

  private static byte[] toArray(ByteBuffer bytes) {
    byte[] array = new byte[bytes.remaining()];
    bytes.get(array);
    return array;
  }
}
