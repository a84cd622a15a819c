package dev.gyre.node.binding.tls;

import dev.gyre.engine.Args;
import dev.gyre.engine.Bytes;
import dev.gyre.engine.Exports;
import dev.gyre.engine.NodeError;
import dev.gyre.loop.spi.StrengthFloor;
import dev.gyre.node.binding.crypto.AsymmetricKey;
import dev.gyre.node.runtime.Binding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes secure contexts, and the parts that they are made of. */
public final class ContextBinding implements Binding {
  private @Nullable Authorities bundled;

  @Override
  public void define(Exports exports) {
    exports.function(
        "cipherNames",
        args ->
            CipherSuite.ALL.stream()
                .filter(CipherSuite::isEnabled)
                .map(CipherSuite::openSslName)
                .toList());
    exports.function("readCertificates", args -> Pem.certificates(args.bytes(0)));
    exports.function("readRevocationLists", args -> Pem.revocationLists(args.bytes(0)));
    exports.function("readDhPrimeBits", args -> Pem.dhPrimeBits(args.bytes(0)));
    exports.function("readPfx", args -> readPfx(args.bytes(0), args.string(1).toCharArray()));
    exports.function("pairUp", ContextBinding::pairUp);
    exports.function(
        "authorities", args -> new Authorities(handles(args.array(0), X509Certificate.class)));
    exports.function("trust", this::trust);
    exports.function("restrictions", ContextBinding::restrictions);
    exports.function("create", ContextBinding::create);
  }

  private static <T> List<T> handles(Args array, Class<T> type) {
    return IntStream.range(0, array.count()).mapToObj(i -> array.handle(i, type)).toList();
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

  private static List<Object> readPfx(ByteBuffer archive, char[] passphrase) {
    byte[] bytes = Bytes.readAll(archive);
    Pfx pfx = Pfx.read(bytes, passphrase);
    return List.of(pfx.identity(), pfx.authorities());
  }

  /** No authorities stands for the JDK's. */
  private Trust trust(Args args) {
    Authorities given = args.isNullish(0) ? null : args.handle(0, Authorities.class);
    Supplier<Authorities> authorities = given == null ? this::bundled : () -> given;
    Revocations revocations = new Revocations(handles(args.array(3), X509CRL.class));
    return new Trust(authorities, args.bool(1), args.bool(2), revocations);
  }

  private Authorities bundled() {
    if (bundled == null) {
      bundled = new Authorities(BundledRoots.certificates());
    }
    return bundled;
  }

  private static Restrictions restrictions(Args args) {
    CipherList ciphers = args.isNullish(1) ? null : new CipherList(args.string(1));
    return new Restrictions(
        args.isNullish(0) ? null : args.strings(0),
        ciphers == null ? null : ciphers.suites(),
        args.isNullish(2) ? null : AlgorithmNames.groups(args.string(2)),
        args.isNullish(3) ? null : AlgorithmNames.signatureSchemes(args.string(3)),
        new StrengthFloor(ciphers == null ? 0 : ciphers.level(), args.int32(4)));
  }

  private static SecureContext create(Args args) {
    Trust trust = args.handle(1, Trust.class);
    Restrictions restrictions = args.handle(2, Restrictions.class);
    List<Identity> identities = handles(args.array(0), Identity.class);
    identities.forEach(identity -> checkStrength(identity.chain(), restrictions.floor()));
    Engines engines = new Engines(identities.stream().map(own -> completed(own, trust)).toList());
    return new SecureContext(engines, trust, restrictions, args.handle(3, Restrictions.class));
  }

  private static void checkStrength(List<X509Certificate> chain, StrengthFloor floor) {
    for (int depth = 0; depth < chain.size(); depth++) {
      if (!floor.permitsKey(chain.get(depth).getPublicKey())) {
        throw (depth == 0 ? Flaw.EE_KEY_TOO_SMALL : Flaw.CA_KEY_TOO_SMALL).inOwnChain();
      }
    }
  }

  /** Servers often give their intermediate certificates as `ca`, and OpenSSL then sends them. */
  private static Identity completed(Identity own, Trust trust) {
    return own.chain().size() > 1 || !trust.isChosen()
        ? own
        : new Identity(own.key(), trust.authorities().get().pathFrom(own.chain()));
  }
}
