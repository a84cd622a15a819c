package dev.gyre.node.binding.crypto;

import dev.gyre.engine.NodeError;
import java.util.stream.Stream;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.RSASSAPSSparams;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.jspecify.annotations.Nullable;

/** What an RSA-PSS key says of its own use: two hashes, and the shortest salt. */
record PssLimits(DigestAlgorithm digest, DigestAlgorithm maskDigest, int saltBytes) {
  static @Nullable PssLimits of(AlgorithmIdentifier keyAlgorithm) {
    if (keyAlgorithm.getParameters() == null) {
      return null;
    }
    RSASSAPSSparams parameters = RSASSAPSSparams.getInstance(keyAlgorithm.getParameters());
    AlgorithmIdentifier mask = parameters.getMaskGenAlgorithm();
    int saltBytes = parameters.getSaltLength().intValueExact();
    if (!mask.getAlgorithm().equals(PKCSObjectIdentifiers.id_mgf1) || saltBytes < 0) {
      throw new IllegalArgumentException("Invalid RSA-PSS parameters");
    }
    return new PssLimits(
        digestOf(parameters.getHashAlgorithm()),
        digestOf(AlgorithmIdentifier.getInstance(mask.getParameters())),
        saltBytes);
  }

  private static DigestAlgorithm digestOf(AlgorithmIdentifier identifier) {
    String oid = identifier.getAlgorithm().getId();
    return Stream.of(DigestAlgorithm.values())
        .filter(digest -> oid.equals(digest.rsaOid))
        .findFirst()
        .orElseThrow(() -> KeyType.unsupported("rsa-pss with the hash " + oid));
  }

  void check(DigestAlgorithm chosenDigest, int chosenSaltBytes) {
    if (chosenDigest != digest) {
      throw new NodeError(
          "ERR_OSSL_DIGEST_NOT_ALLOWED", "error:1C8000AE:Provider routines::digest not allowed");
    }
    if (chosenSaltBytes < saltBytes) {
      throw new NodeError(
          "ERR_OSSL_PSS_SALTLEN_TOO_SMALL",
          "error:1C8000AC:Provider routines::pss saltlen too small");
    }
  }
}
