package dev.gyre.node.binding.tls;

import dev.gyre.node.binding.crypto.AsymmetricKey;
import dev.gyre.node.engine.Args;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/** Makes secure contexts from keys and certificates. */
public final class ContextBinding implements Binding {
  private final Authorities usual = new Authorities(null);

  @Override
  public void define(Exports exports) {
    exports.function("roots", args -> usual.certificates());
    exports.function("cipherSuites", args -> cipherSuites());
    exports.function("pairUp", ContextBinding::pairUp);
    exports.function("readPfx", args -> readPfx(args.bytes(0), args.string(1).toCharArray()));
    exports.function("create", this::create);
  }

  private static <T> List<T> handles(Args array, Class<T> type) {
    return IntStream.range(0, array.count()).mapToObj(i -> array.handle(i, type)).toList();
  }

  private static List<String> cipherSuites() {
    return Arrays.stream(engines(List.of()).getDefaultSSLParameters().getCipherSuites())
        .filter(suite -> !suite.endsWith("_SCSV"))
        .toList();
  }

  private static SSLContext engines(List<Identity> identities) {
    try {
      return SecureContext.enginesFor(identities);
    } catch (GeneralSecurityException failure) {
      throw new NodeError("ERR_CRYPTO_OPERATION_FAILED", "Cannot set TLS up: " + failure);
    }
  }

  /** Finds a key's own chain among several. */
  private static Identity pairUp(Args args) {
    AsymmetricKey key = args.handle(0, AsymmetricKey.class);
    Args chains = args.array(1);
    try {
      for (int i = 0; i < chains.count(); i++) {
        List<X509Certificate> chain = handles(chains.array(i), X509Certificate.class);
        if (key.matches(chain.get(0).getPublicKey())) {
          return new Identity(key.privateKey(), chain);
        }
      }
    } catch (GeneralSecurityException | IOException unusable) {
      throw new NodeError("ERR_CRYPTO_OPERATION_FAILED", "Cannot use the key: " + unusable);
    }
    throw new NodeError(
        "ERR_OSSL_X509_KEY_VALUES_MISMATCH",
        "error:05800074:x509 certificate routines::key values mismatch");
  }

  private static Identity readPfx(ByteBuffer archive, char[] passphrase) {
    byte[] bytes = new byte[archive.remaining()];
    archive.get(bytes);
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(new ByteArrayInputStream(bytes), passphrase);
      for (String alias : Collections.list(store.aliases())) {
        if (store.getKey(alias, passphrase) instanceof PrivateKey key) {
          var chain = Stream.of(store.getCertificateChain(alias)).map(X509Certificate.class::cast);
          return new Identity(key, chain.toList());
        }
      }
    } catch (GeneralSecurityException | IOException unreadable) {
      throw new NodeError(
          "ERR_CRYPTO_OPERATION_FAILED",
          "Unable to load PFX certificate: " + unreadable.getMessage());
    }
    throw new NodeError("ERR_CRYPTO_OPERATION_FAILED", "The PFX archive holds no private key");
  }

  private SecureContext create(Args args) {
    Authorities authorities = usual;
    List<Identity> identities = new ArrayList<>(handles(args.array(1), Identity.class));
    if (!args.isNullish(0)) {
      Authorities chosen = new Authorities(handles(args.array(0), X509Certificate.class));
      // Servers often give their intermediate certificates as `ca`, and OpenSSL then sends them.
      identities.replaceAll(
          own ->
              own.chain().size() > 1
                  ? own
                  : new Identity(own.key(), chosen.completed(own.chain())));
      authorities = chosen;
    }
    return new SecureContext(engines(identities), authorities, args.strings(2), args.strings(3));
  }
}
