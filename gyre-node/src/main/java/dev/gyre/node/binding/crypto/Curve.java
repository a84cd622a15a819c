package dev.gyre.node.binding.crypto;

import dev.gyre.node.engine.NodeError;
import java.util.Locale;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.jspecify.annotations.Nullable;

/** The named elliptic curves. */
enum Curve {
  PRIME256V1("P-256", "1.2.840.10045.3.1.7", 256),
  SECP256K1("secp256k1", "1.3.132.0.10", 256),
  SECP384R1("P-384", "1.3.132.0.34", 384),
  SECP521R1("P-521", "1.3.132.0.35", 521);

  final String jwkName;
  private final String oid;
  final int bits;

  Curve(String jwkName, String oid, int bits) {
    this.jwkName = jwkName;
    this.oid = oid;
    this.bits = bits;
  }

  /** Finds a curve by OpenSSL's name, JWK's or its object identifier. */
  static Curve named(@Nullable String name) {
    for (Curve curve : values()) {
      if (curve.nodeName().equals(name) || curve.jwkName.equals(name) || curve.oid.equals(name)) {
        return curve;
      }
    }
    throw new NodeError(
        NodeError.Type.TYPE_ERROR, "ERR_CRYPTO_INVALID_CURVE", "Invalid EC curve name");
  }

  String nodeName() {
    return name().toLowerCase(Locale.ROOT);
  }

  int bytes() {
    return (bits + 7) / Byte.SIZE;
  }

  ASN1ObjectIdentifier identifier() {
    return new ASN1ObjectIdentifier(oid);
  }

  X9ECParameters parameters() {
    return CustomNamedCurves.getByOID(identifier());
  }
}
