package dev.gyre.node.binding.crypto;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Hashes and HMACs. */
public final class DigestBinding implements Binding {
  private static final int QUICK_BYTES = 64 * 1024;

  private final NodeInstance node;

  public DigestBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("names", args -> DigestAlgorithm.names());
    exports.function("newHash", args -> newHash(args.string(0), length(args, 1)));
    exports.function("newHmac", DigestBinding::newHmac);
    exports.function("copy", args -> args.handle(0, Digester.Hash.class).copy(length(args, 1)));
    exports.action("update", args -> args.handle(0, Digester.class).update(args.bytes(1)));
    exports.function("finish", args -> args.handle(0, Digester.class).finish());
    exports.function("digest", this::digest);
    exports.function("digestLater", this::digestLater);
    exports.function(
        "isEqual", args -> MessageDigest.isEqual(Jobs.copy(args, 0), Jobs.copy(args, 1)));
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return function.equals("update") && args.bytes(1).remaining() > QUICK_BYTES;
  }

  private @Nullable Integer length(Args args, int index) {
    if (args.isNullish(index)) {
      return null;
    }
    node.ledger().require(args.int64(index));
    return args.int32(index);
  }

  private static Digester newHash(String name, @Nullable Integer outputLength) {
    DigestAlgorithm algorithm = DigestAlgorithm.find(name);
    if (algorithm == null) {
      throw new NodeError("ERR_OSSL_EVP_UNSUPPORTED", "Digest method not supported");
    }
    return Jobs.now(() -> Digester.hash(algorithm, outputLength));
  }

  private static Digester newHmac(Args args) {
    return Jobs.now(() -> Digester.hmac(DigestAlgorithm.named(args.string(0)), Jobs.copy(args, 1)));
  }

  private byte[] digest(Args args) {
    Digester hash = newHash(args.string(0), length(args, 2));
    hash.update(args.bytes(1));
    return hash.finish();
  }

  private @Nullable Object digestLater(Args args) {
    DigestAlgorithm algorithm = DigestAlgorithm.named(args.string(0));
    byte[] data = Jobs.copy(args, 1);
    return Jobs.run(node, args, 2, () -> algorithm.newDigest().digest(data));
  }
}
