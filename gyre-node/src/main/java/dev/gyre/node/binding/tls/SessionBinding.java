package dev.gyre.node.binding.tls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import dev.gyre.engine.Bytes;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NodeError;
import dev.gyre.loop.spi.TlsCodec;
import dev.gyre.node.runtime.Binding;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSession;
import javax.net.ssl.StandardConstants;
import org.jspecify.annotations.Nullable;

/** One side of a TLS connection, from memory to memory. JavaScript carries the records. */
public final class SessionBinding implements Binding {
  /** The JDK cannot hand a session out, so a program gets the name of one that stays here. */
  private final Map<String, Engines> keptSessions = new LinkedHashMap<>();

  /** Lent for one call. A session that kept it would keep its own socket, and never be freed. */
  private @Nullable JsFunction protocolChooser;

  private interface Step {
    void run() throws SSLException;
  }

  @Override
  public void define(Exports exports) {
    exports.function("connect", this::connect);
    exports.function("accept", this::accept);
    exports.function("requestedName", args -> ClientHello.serverName(args.bytes(0)));
    exports.function("receive", this::receive);
    exports.function("encrypt", args -> encrypt(session(args).codec(), args.array(1)));
    exports.function("renegotiate", SessionBinding::renegotiate);
    exports.function("close", args -> close(session(args).codec()));
    exports.function("describe", args -> describe(session(args)));
    exports.function("peerChain", args -> args.isNullish(0) ? List.of() : session(args).peerPath());
    exports.function("verify", args -> verify(session(args)));
    exports.function("stapledResponse", args -> stapledResponse(session(args).engine()));
    exports.function("keep", args -> keep(session(args)));
  }

  private static Session session(Args args) {
    return args.handle(0, Session.class);
  }

  private Session connect(Args args) {
    SecureContext context = args.handle(0, SecureContext.class);
    String wanted = args.stringOrNull(4);
    Engines earlier = keptSessions.get(wanted);
    // The session stands for the certificate that the client showed in it.
    if (earlier != null && !earlier.identities().equals(context.engines().identities())) {
      earlier = null;
    }
    Engines engines = earlier == null ? context.engines() : earlier;
    SSLEngine engine = engines.newClient(earlier == null ? null : wanted);
    SSLParameters parameters = engine.getSSLParameters();
    context.restrictions().applyToClient(parameters, args.int32(3));
    try {
      parameters.setApplicationProtocols(args.strings(1).toArray(String[]::new));
    } catch (IllegalArgumentException refused) {
      throw new NodeError("ERR_INVALID_ARG_VALUE", "Cannot begin TLS: " + refused.getMessage());
    }
    parameters.setServerNames(args.isNullish(2) ? List.of() : List.of(hostName(args.string(2))));
    engine.setSSLParameters(parameters);
    return new Session(
        new TlsCodec(engine), engines, context.restrictions().floor(), context.trust(), null);
  }

  /** {@code SNIHostName} would refuse names that work, such as those with an underscore. */
  private static SNIServerName hostName(String name) {
    return new SNIServerName(StandardConstants.SNI_HOST_NAME, name.getBytes(UTF_8)) {};
  }

  /** A context that was chosen by name brings its certificates, and can only add restrictions. */
  private Session accept(Args args) {
    SecureContext own = args.handle(0, SecureContext.class);
    SecureContext named = args.isNullish(1) ? own : args.handle(1, SecureContext.class);
    Restrictions restrictions = own.restrictions().narrowedBy(named.stated());
    int sessionSeconds = args.int32(7);
    Engines engines =
        sessionSeconds == 0 ? new Engines(named.engines().identities()) : named.engines();
    SSLEngine engine = engines.newServer(sessionSeconds);
    SSLParameters parameters = engine.getSSLParameters();
    restrictions.applyToServer(parameters);
    parameters.setApplicationProtocols(args.strings(2).toArray(String[]::new));
    parameters.setUseCipherSuitesOrder(args.bool(6));
    engine.setSSLParameters(parameters);
    askForCertificate(engine, args.bool(3), args.bool(4));
    if (args.bool(5)) {
      engine.setHandshakeApplicationProtocolSelector(
          (asking, offered) -> requireNonNull(protocolChooser).evaluate(offered).stringOrNull(0));
    }
    Trust serverTrust = args.isNullish(1) ? null : own.trust();
    return new Session(
        new TlsCodec(engine), engines, restrictions.floor(), named.trust(), serverTrust);
  }

  private static void askForCertificate(SSLEngine engine, boolean asks, boolean insists) {
    if (asks && insists) {
      engine.setNeedClientAuth(true);
    } else {
      engine.setWantClientAuth(asks);
    }
  }

  private String keep(Session session) {
    String name = session.engine().getPeerHost();
    keptSessions.remove(name);
    keptSessions.put(name, session.engines());
    if (keptSessions.size() > Engines.MOST_CLIENT_SESSIONS) {
      keptSessions.remove(keptSessions.keySet().iterator().next());
    }
    return name;
  }

  private List<@Nullable Object> receive(Args args) {
    if (args.isNullish(2)) {
      return receive(session(args).codec(), args.bytes(1));
    }
    JsFunction outer = protocolChooser;
    JsFunction chooser = args.listener(2);
    protocolChooser = chooser;
    try {
      // A copy, since the chooser runs in the middle and may free the original.
      return receive(session(args).codec(), ByteBuffer.wrap(Bytes.readAll(args.bytes(1))));
    } finally {
      chooser.release();
      protocolChooser = outer;
    }
  }

  /**
   * Returns plain text, records to send, the codec's counts of completions and of renegotiations,
   * whether the peer has closed, and an error.
   */
  private static List<@Nullable Object> receive(TlsCodec codec, ByteBuffer records) {
    @Nullable Object[] outcome = new Object[6];
    boolean peerSpeaksTls = true;
    try {
      codec.decrypt(records, plain -> outcome[0] = Bytes.readAll(plain));
    } catch (SSLException failure) {
      outcome[5] = TlsErrors.toNodeError(failure);
      peerSpeaksTls = !TlsErrors.isNotTls(failure);
    }
    ByteBuffer reply = codec.takeRecords();
    // As in Node, a plain HTTP client sees a hang-up, not an alert that it cannot parse.
    outcome[1] = peerSpeaksTls && reply.hasRemaining() ? Bytes.readAll(reply) : null;
    outcome[2] = codec.completions();
    outcome[3] = codec.renegotiations();
    outcome[4] = codec.isPeerClosed();
    return Arrays.<@Nullable Object>asList(outcome);
  }

  private static byte[] encrypt(TlsCodec codec, Args parts) {
    ByteBuffer[] plain = new ByteBuffer[parts.count()];
    Arrays.setAll(plain, parts::bytes);
    return recordsOf(codec, () -> codec.encrypt(plain));
  }

  private static byte[] renegotiate(Args args) {
    TlsCodec codec = session(args).codec();
    if (codec.isTls13()) {
      throw new NodeError("ERR_SSL_WRONG_SSL_VERSION", "TLS 1.3 has no renegotiation");
    }
    if (!codec.engine().getUseClientMode()) {
      askForCertificate(codec.engine(), args.bool(1), args.bool(2));
    }
    // A resumed session would ask for no certificate.
    codec.engine().getSession().invalidate();
    return recordsOf(codec, codec::renegotiate);
  }

  private static byte[] close(TlsCodec codec) {
    return recordsOf(codec, codec::closeOutbound);
  }

  private static byte[] recordsOf(TlsCodec codec, Step step) {
    try {
      step.run();
    } catch (SSLException failure) {
      throw TlsErrors.toNodeError(failure);
    }
    return Bytes.readAll(codec.takeRecords());
  }

  private static Map<String, @Nullable Object> describe(Session session) {
    SSLSession agreed = session.engine().getSession();
    Map<String, @Nullable Object> facts = new HashMap<>();
    facts.put("protocol", session.engine().getApplicationProtocol());
    facts.put("version", agreed.getProtocol());
    facts.put("suite", agreed.getCipherSuite());
    facts.put("cipher", CipherSuite.toOpenSslName(agreed.getCipherSuite()));
    facts.put("localChain", session.localChain());
    facts.put("resumed", session.engines().hasResumed(session.engine()));
    return facts;
  }

  private static @Nullable NodeError verify(Session session) {
    Flaw flaw = session.judgePeer();
    return flaw == null ? null : flaw.inPeer();
  }

  private static byte @Nullable [] stapledResponse(SSLEngine engine) {
    List<byte[]> responses = ((ExtendedSSLSession) engine.getSession()).getStatusResponses();
    return responses.isEmpty() || responses.get(0).length == 0 ? null : responses.get(0);
  }
}
