package dev.gyre.node.binding.crypto;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.generators.PKCS5S2ParametersGenerator;
import org.bouncycastle.crypto.generators.SCrypt;
import org.bouncycastle.crypto.params.HKDFParameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.jspecify.annotations.Nullable;

/** Key derivation. The JDK 17 has no scrypt or HKDF, and its PBKDF2 takes only text. */
public final class DerivationBinding implements Binding {
  private static final int MOST_HKDF_BLOCKS = 255;
  private static final int MOST_PBKDF2_BYTES = Integer.MAX_VALUE / Byte.SIZE;
  private static final long SCRYPT_BLOCK_BYTES = 128;

  private final NodeInstance node;

  public DerivationBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("pbkdf2", this::pbkdf2);
    exports.function("scrypt", this::scrypt);
    exports.function("hkdf", this::hkdf);
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return args.isNullish(function.equals("scrypt") ? 6 : 5);
  }

  private static Digest digest(String name) {
    return LightweightDigests.of(DigestAlgorithm.named(name));
  }

  private @Nullable Object pbkdf2(Args args) {
    var generator = new PKCS5S2ParametersGenerator(digest(args.string(0)));
    generator.init(Jobs.copy(args, 1), Jobs.copy(args, 2), args.int32(3));
    int length = args.int32(4);
    if (length > MOST_PBKDF2_BYTES) {
      throw new NodeError(
          NodeError.Type.RANGE_ERROR, "ERR_OUT_OF_RANGE", "PBKDF2 gives less than 256 MiB");
    }
    int bits = length * Byte.SIZE;
    return Jobs.run(
        node,
        args,
        5,
        length,
        () -> notEmpty(((KeyParameter) generator.generateDerivedParameters(bits)).getKey()));
  }

  /** Every password would give the same empty key. */
  private static byte[] notEmpty(byte[] key) {
    if (key.length == 0) {
      throw new NodeError("ERR_CRYPTO_OPERATION_FAILED", "Deriving bits failed: the length is 0");
    }
    return key;
  }

  private @Nullable Object scrypt(Args args) {
    byte[] password = Jobs.copy(args, 0);
    byte[] salt = Jobs.copy(args, 1);
    int cost = args.int32(2);
    int blockSize = args.int32(3);
    int parallelism = args.int32(4);
    int length = args.int32(5);
    node.ledger().require(SCRYPT_BLOCK_BYTES * blockSize * ((long) cost + parallelism));
    return Jobs.run(
        node,
        args,
        6,
        length,
        () ->
            length == 0
                ? new byte[0]
                : SCrypt.generate(password, salt, cost, blockSize, parallelism, length));
  }

  private @Nullable Object hkdf(Args args) {
    Digest digest = digest(args.string(0));
    int length = args.int32(4);
    if (length > MOST_HKDF_BLOCKS * digest.getDigestSize()) {
      throw new NodeError(
          NodeError.Type.RANGE_ERROR, "ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
    }
    var generator = new HKDFBytesGenerator(digest);
    generator.init(new HKDFParameters(Jobs.copy(args, 1), Jobs.copy(args, 2), Jobs.copy(args, 3)));
    return Jobs.run(
        node,
        args,
        5,
        length,
        () -> {
          byte[] key = new byte[length];
          generator.generateBytes(key, 0, length);
          return notEmpty(key);
        });
  }
}
