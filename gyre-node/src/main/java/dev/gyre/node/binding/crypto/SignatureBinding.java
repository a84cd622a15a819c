package dev.gyre.node.binding.crypto;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.security.GeneralSecurityException;
import org.jspecify.annotations.Nullable;

/**
 * Signing and verifying. Both start with a key, digest, padding, salt length, encoding and context.
 */
public final class SignatureBinding implements Binding {
  private static final int PKCS1_PADDING = 1;
  private static final int PSS_PADDING = 6;
  private static final int SALT_AS_DIGEST = -1;
  private static final int SALT_LONGEST_OR_ANY = -2;

  private final NodeInstance node;

  public SignatureBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.action("checkDigest", args -> DigestAlgorithm.named(args.string(0)));
    exports.function("sign", this::sign);
    exports.function("verify", this::verify);
  }

  private static SignatureScheme scheme(Args args) throws GeneralSecurityException {
    AsymmetricKey key = args.handle(0, AsymmetricKey.class);
    byte[] context = args.isNullish(5) ? new byte[0] : Jobs.copy(args, 5);
    boolean isEdwards = key.type == KeyType.ED25519 || key.type == KeyType.ED448;
    if (isEdwards && args.isNullish(1)) {
      return new SignatureScheme.EdDsa(key, context);
    }
    if (key.type != KeyType.EC && !key.type.isRsa()) {
      throw new NodeError("ERR_CRYPTO_UNSUPPORTED_OPERATION", "Unsupported crypto operation");
    }
    if (context.length > 0) {
      throw new NodeError("ERR_CRYPTO_OPERATION_FAILED", "Context parameter is unsupported");
    }
    DigestAlgorithm usual = key.pssLimits == null ? DigestAlgorithm.SHA256 : key.pssLimits.digest();
    DigestAlgorithm digest = args.isNullish(1) ? usual : DigestAlgorithm.named(args.string(1));
    if (key.type == KeyType.EC) {
      return new SignatureScheme.Ecdsa(key, digest, args.bool(4));
    }
    boolean onlyPss = key.type == KeyType.RSA_PSS;
    int padding = args.isNullish(2) ? (onlyPss ? PSS_PADDING : PKCS1_PADDING) : args.int32(2);
    if (padding == PSS_PADDING) {
      int usualSalt = key.pssLimits == null ? SALT_LONGEST_OR_ANY : key.pssLimits.saltBytes();
      return pss(key, digest, args.isNullish(3) ? usualSalt : args.int32(3));
    }
    if (padding != PKCS1_PADDING || onlyPss) {
      throw RsaBinding.unsupportedPadding();
    }
    return new SignatureScheme.Pkcs1(key, digest);
  }

  private static SignatureScheme pss(AsymmetricKey key, DigestAlgorithm digest, int saltLength)
      throws GeneralSecurityException {
    if (saltLength < SALT_LONGEST_OR_ANY) {
      throw new NodeError(
          "ERR_OSSL_INVALID_SALT_LENGTH", "error:1C800070:Provider routines::invalid salt length");
    }
    if (digest == DigestAlgorithm.MD5 || !digest.isInJdk()) {
      throw new NodeError(
          "ERR_CRYPTO_UNSUPPORTED_OPERATION",
          "RSA-PSS with " + digest.nodeName() + " is not supported");
    }
    PssLimits limits = key.pssLimits == null ? new PssLimits(digest, digest, 0) : key.pssLimits;
    int least =
        switch (saltLength) {
          case SALT_AS_DIGEST -> digest.newDigest().getDigestLength();
          case SALT_LONGEST_OR_ANY -> limits.saltBytes();
          default -> saltLength;
        };
    limits.check(digest, least);
    int most = saltLength == SALT_LONGEST_OR_ANY ? Integer.MAX_VALUE : least;
    return new SignatureScheme.Pss(key, digest, limits.maskDigest(), least, most);
  }

  private @Nullable Object sign(Args args) {
    SignatureScheme scheme = Jobs.now(() -> scheme(args));
    byte[] data = Jobs.copy(args, 6);
    return Jobs.run(node, args, 7, () -> scheme.sign(data));
  }

  private @Nullable Object verify(Args args) {
    SignatureScheme scheme = Jobs.now(() -> scheme(args));
    byte[] data = Jobs.copy(args, 6);
    byte[] signature = Jobs.copy(args, 7);
    return Jobs.run(node, args, 8, () -> scheme.verify(data, signature));
  }
}
