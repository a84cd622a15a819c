package dev.gyre.node.binding.crypto;

import dev.gyre.node.engine.Args;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import org.jspecify.annotations.Nullable;

/** Signing and verifying. Both take a key, digest, padding, salt length and encoding first. */
public final class SignatureBinding implements Binding {
  private static final int PKCS1_PADDING = 1;
  private static final int PSS_PADDING = 6;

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

  private static SignatureScheme scheme(Args args) {
    AsymmetricKey key = args.handle(0, AsymmetricKey.class);
    boolean onlyPss = key.type == KeyType.RSA_PSS;
    int padding = args.isNullish(2) ? (onlyPss ? PSS_PADDING : PKCS1_PADDING) : args.int32(2);
    int salt = args.isNullish(3) ? SignatureScheme.SALT_LONGEST_OR_ANY : args.int32(3);
    boolean pss = key.type.isRsa() && padding == PSS_PADDING;
    if (pss
        ? salt < SignatureScheme.SALT_LONGEST_OR_ANY
        : onlyPss || (key.type.isRsa() && padding != PKCS1_PADDING)) {
      throw new NodeError(
          "ERR_OSSL_ILLEGAL_OR_UNSUPPORTED_PADDING_MODE", "Illegal or unsupported padding mode");
    }
    DigestAlgorithm digest = args.isNullish(1) ? null : DigestAlgorithm.named(args.string(1));
    return new SignatureScheme(key, digest, pss, salt, args.bool(4));
  }

  private @Nullable Object sign(Args args) {
    SignatureScheme scheme = scheme(args);
    byte[] data = Jobs.copy(args, 5);
    return Jobs.run(node, args, 6, () -> scheme.sign(data));
  }

  private @Nullable Object verify(Args args) {
    SignatureScheme scheme = scheme(args);
    byte[] data = Jobs.copy(args, 5);
    byte[] signature = Jobs.copy(args, 6);
    return Jobs.run(node, args, 7, () -> scheme.verify(data, signature));
  }
}
