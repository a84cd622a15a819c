package dev.gyre.node.binding.crypto;

import dev.gyre.engine.NodeError;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;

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

  /** Finds a curve by OpenSSL's name, JWK's, the JDK's or its object identifier. */
  static Optional<Curve> find(String name) {
    return Stream.of(values())
        .filter(curve -> curve.names().contains(name.equals("secp256r1") ? "P-256" : name))
        .findFirst();
  }

  static Curve named(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new NodeError(
                    NodeError.Type.TYPE_ERROR,
                    "ERR_CRYPTO_INVALID_CURVE",
                    "Invalid EC curve name"));
  }

  private List<String> names() {
    return List.of(nodeName(), jwkName, oid);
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
