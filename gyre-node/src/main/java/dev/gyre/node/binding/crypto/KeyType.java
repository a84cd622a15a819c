package dev.gyre.node.binding.crypto;

import dev.gyre.engine.NodeError;
import java.util.Locale;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;

/** The kinds of asymmetric key. */
enum KeyType {
  RSA("RSA", "1.2.840.113549.1.1.1"),
  RSA_PSS("RSASSA-PSS", "1.2.840.113549.1.1.10"),
  EC("EC", "1.2.840.10045.2.1"),
  X25519("X25519", "1.3.101.110"),
  X448("X448", "1.3.101.111"),
  ED25519("Ed25519", "1.3.101.112"),
  ED448("Ed448", "1.3.101.113");

  /** The JDK's name, which for the last four is also JWK's. */
  final String jdkName;

  private final String oid;

  KeyType(String jdkName, String oid) {
    this.jdkName = jdkName;
    this.oid = oid;
  }

  /** Finds a type by Node's name, JWK's or its object identifier. */
  static KeyType named(String name) {
    for (KeyType type : values()) {
      if (type.nodeName().equalsIgnoreCase(name) || type.oid.equals(name)) {
        return type;
      }
    }
    throw unsupported(name);
  }

  static NodeError unsupported(String name) {
    return new NodeError(
        "ERR_CRYPTO_UNSUPPORTED_OPERATION", "The key type " + name + " is not supported");
  }

  String nodeName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  boolean isRsa() {
    return this == RSA || this == RSA_PSS;
  }

  ASN1ObjectIdentifier identifier() {
    return new ASN1ObjectIdentifier(oid);
  }
}
