package dev.gyre.node.binding.crypto;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import java.security.GeneralSecurityException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Symmetric ciphers. */
public final class CipherBinding implements Binding {
  @Override
  public void define(Exports exports) {
    exports.function("names", args -> CipherSpec.names());
    exports.function("describe", CipherBinding::describe);
    exports.function("create", args -> Jobs.now(() -> create(args)));
    exports.function("update", args -> Jobs.now(() -> run(args).update(Jobs.copy(args, 1))));
    exports.function("finish", args -> Jobs.now(() -> run(args).finish()));
    exports.action("setPadding", args -> run(args).setPadding(args.bool(1)));
    exports.action("addAssociatedData", args -> run(args).addAssociatedData(Jobs.copy(args, 1)));
    exports.function("tag", args -> run(args).tag());
    exports.action("expectTag", args -> run(args).expectTag(Jobs.copy(args, 1)));
  }

  private static CipherRun run(Args args) {
    return args.handle(0, CipherRun.class);
  }

  private static CipherRun create(Args args) throws GeneralSecurityException {
    CipherSpec spec = CipherSpec.find(args.string(0));
    boolean encrypts = args.bool(1);
    byte[] key = Jobs.copy(args, 2);
    byte[] iv = Jobs.copy(args, 3);
    if (spec == null) {
      throw new NodeError("ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher");
    }
    if (!spec.takesIv(iv.length)) {
      throw new NodeError(
          NodeError.Type.TYPE_ERROR, "ERR_CRYPTO_INVALID_IV", "Invalid initialization vector");
    }
    if (key.length != spec.keyBytes()) {
      throw new NodeError(
          NodeError.Type.RANGE_ERROR, "ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
    }
    if (spec.isAuthenticated()) {
      Integer tagBytes = args.isNullish(4) ? null : args.int32(4);
      return new AuthenticatedCipherRun(spec, encrypts, key, iv, tagBytes);
    }
    return CipherRun.unauthenticated(spec, encrypts, key, iv);
  }

  private static @Nullable Map<String, Object> describe(Args args) {
    CipherSpec spec = CipherSpec.find(args.string(0));
    if (spec == null) {
      return null;
    }
    int ivBytes = args.isNullish(2) ? spec.ivBytes() : args.int32(2);
    if (!spec.takesIv(ivBytes) || (!args.isNullish(1) && args.int32(1) != spec.keyBytes())) {
      return null;
    }
    Map<String, Object> info = new LinkedHashMap<>();
    info.put("mode", spec.mode().equals("cfb8") ? "cfb" : spec.mode());
    info.put("name", spec.name());
    if (!spec.mode().equals("stream")) {
      info.put("blockSize", spec.blockBytes());
    }
    if (ivBytes > 0) {
      info.put("ivLength", ivBytes);
    }
    info.put("keyLength", spec.keyBytes());
    return info;
  }
}
