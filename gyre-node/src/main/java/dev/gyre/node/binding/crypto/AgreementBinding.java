package dev.gyre.node.binding.crypto;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.KeyAgreement;
import org.bouncycastle.util.BigIntegers;
import org.jspecify.annotations.Nullable;

/** Diffie-Hellman over elliptic curves, and the bare points and scalars that it trades in. */
public final class AgreementBinding implements Binding {
  private final NodeInstance node;

  public AgreementBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("curves", args -> Arrays.stream(Curve.values()).map(Curve::nodeName).toList());
    exports.action("checkCurve", args -> Curve.named(args.string(0)));
    exports.function("fromPoint", AgreementBinding::fromPoint);
    exports.function("fromScalar", args -> Jobs.now(() -> fromScalar(args)));
    exports.function("point", args -> point(key(args, 0), args.bool(1)));
    exports.function(
        "scalar", args -> Jobs.now(() -> BigIntegers.asUnsignedByteArray(key(args, 0).scalar())));
    exports.function("agree", this::agree);
  }

  private static AsymmetricKey key(Args args, int index) {
    return args.handle(index, AsymmetricKey.class);
  }

  private static AsymmetricKey fromPoint(Args args) {
    try {
      return AsymmetricKey.ofPoint(Curve.named(args.string(0)), Jobs.copy(args, 1));
    } catch (IllegalArgumentException | IndexOutOfBoundsException offTheCurve) {
      throw new NodeError(
          "ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY", "Public key is not valid for specified curve");
    }
  }

  private static AsymmetricKey fromScalar(Args args) throws IOException {
    return AsymmetricKey.ofScalar(
        Curve.named(args.string(0)), new BigInteger(1, Jobs.copy(args, 1)));
  }

  private static byte[] point(AsymmetricKey key, boolean compressed) {
    return key.curve()
        .parameters()
        .getCurve()
        .decodePoint(key.publicBytes())
        .getEncoded(compressed);
  }

  private @Nullable Object agree(Args args) {
    AsymmetricKey mine = key(args, 0);
    AsymmetricKey theirs = key(args, 1);
    return Jobs.run(node, args, 2, () -> sharedSecret(mine, theirs));
  }

  private static byte[] sharedSecret(AsymmetricKey mine, AsymmetricKey theirs)
      throws GeneralSecurityException, IOException {
    if (!mine.publicInfo.getAlgorithm().equals(theirs.publicInfo.getAlgorithm())) {
      throw new NodeError(
          "ERR_OSSL_MISMATCHING_DOMAIN_PARAMETERS", "The two keys are on different curves");
    }
    String algorithm = mine.type == KeyType.EC ? "ECDH" : "XDH";
    KeyAgreement agreement =
        mine.isInJdk()
            ? KeyAgreement.getInstance(algorithm)
            : KeyAgreement.getInstance(algorithm, BouncyCastle.PROVIDER);
    agreement.init(mine.privateKey());
    agreement.doPhase(theirs.publicKey(), /* lastPhase= */ true);
    return agreement.generateSecret();
  }
}
