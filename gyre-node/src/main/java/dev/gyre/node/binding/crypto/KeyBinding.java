package dev.gyre.node.binding.crypto;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bouncycastle.util.io.pem.PemObject;
import org.jspecify.annotations.Nullable;

/** Reading, writing and making public and private keys. */
public final class KeyBinding implements Binding {
  private final NodeInstance node;

  public KeyBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("read", KeyBinding::read);
    exports.function("write", args -> Jobs.now(() -> write(args)));
    exports.function("fromJwk", args -> fromJwk(args.strings(0)));
    exports.function("toJwk", args -> Jobs.now(() -> toJwk(key(args), args.bool(1))));
    exports.function("generate", this::generate);
    exports.function("type", args -> key(args).type.nodeName());
    exports.function("details", args -> Jobs.now(() -> details(key(args))));
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return function.equals("generate") && args.isNullish(4) && args.string(0).startsWith("rsa");
  }

  private static AsymmetricKey key(Args args) {
    return args.handle(0, AsymmetricKey.class);
  }

  private static AsymmetricKey read(Args args) {
    var reader = new KeyReader(args.isNullish(2) ? null : Jobs.copy(args, 2), args.bool(3));
    byte[] encoded = Jobs.copy(args, 0);
    return args.isNullish(1) ? reader.readPem(encoded) : reader.readDer(encoded, args.string(1));
  }

  private static Object write(Args args) throws GeneralSecurityException, IOException {
    String structure = args.string(2);
    PemObject block;
    if (!args.bool(1)) {
      block = KeyWriter.publicBlock(key(args), structure);
    } else if (args.isNullish(4)) {
      block = KeyWriter.privateBlock(key(args), structure);
    } else {
      block = KeyWriter.encryptedBlock(key(args), structure, args.string(4), Jobs.copy(args, 5));
    }
    return args.bool(3) ? KeyWriter.toText(block) : block.getContent();
  }

  private static AsymmetricKey fromJwk(List<String> namesAndValues) {
    Map<String, String> members = new HashMap<>();
    for (int i = 0; i < namesAndValues.size(); i += 2) {
      members.put(namesAndValues.get(i), namesAndValues.get(i + 1));
    }
    try {
      return JsonWebKeys.read(members);
    } catch (IOException | IllegalArgumentException malformed) {
      throw new NodeError(
          NodeError.Type.TYPE_ERROR,
          "ERR_CRYPTO_INVALID_JWK",
          "Invalid JWK " + members.get("kty") + " key");
    }
  }

  private static Map<String, String> toJwk(AsymmetricKey key, boolean withPrivate)
      throws IOException {
    if (key.type == KeyType.RSA_PSS) {
      throw new NodeError("ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE", "Unsupported JWK Key Type.");
    }
    return JsonWebKeys.write(key, withPrivate);
  }

  private @Nullable Object generate(Args args) {
    KeyType type = KeyType.named(args.string(0));
    if (type == KeyType.EC) {
      Curve curve = Curve.named(args.string(3));
      return Jobs.run(node, args, 4, () -> KeyGeneration.onCurve(curve));
    }
    int modulusBits = args.int32(1);
    long exponent = args.int64(2);
    return Jobs.run(node, args, 4, () -> KeyGeneration.ofType(type, modulusBits, exponent));
  }

  private static Map<String, Object> details(AsymmetricKey key) throws IOException {
    Map<String, Object> details = new LinkedHashMap<>();
    if (key.type.isRsa()) {
      details.put("modulusLength", key.rsa().getModulus().bitLength());
      details.put("publicExponent", key.rsa().getPublicExponent());
    } else if (key.type == KeyType.EC) {
      details.put("namedCurve", key.curve().nodeName());
    }
    if (key.pssLimits != null) {
      details.put("hashAlgorithm", key.pssLimits.digest().nodeName());
      details.put("mgf1HashAlgorithm", key.pssLimits.maskDigest().nodeName());
      details.put("saltLength", key.pssLimits.saltBytes());
    }
    return details;
  }
}
