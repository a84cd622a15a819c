package dev.gyre.node.binding.crypto;

import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.pkcs.RSAPrivateKey;
import org.bouncycastle.asn1.pkcs.RSAPublicKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.util.BigIntegers;

/** Converts between keys and the members of a JWK (RFC 7518 and RFC 8037). */
final class JsonWebKeys {
  private final Map<String, String> members;

  private JsonWebKeys(Map<String, String> members) {
    this.members = members;
  }

  static AsymmetricKey read(Map<String, String> members) throws IOException {
    JsonWebKeys jwk = new JsonWebKeys(members);
    return switch (jwk.text("kty")) {
      case "RSA" -> jwk.readRsa();
      case "EC" -> jwk.readEc();
      default -> jwk.readOctets();
    };
  }

  static Map<String, String> write(AsymmetricKey key, boolean withPrivate) throws IOException {
    JsonWebKeys jwk = new JsonWebKeys(new LinkedHashMap<>());
    if (key.type.isRsa()) {
      jwk.writeRsa(key, withPrivate);
    } else if (key.type == KeyType.EC) {
      jwk.writeEc(key, withPrivate);
    } else {
      jwk.writeOctets(key, withPrivate);
    }
    return jwk.members;
  }

  private AsymmetricKey readRsa() throws IOException {
    if (!members.containsKey("d")) {
      return AsymmetricKey.ofRsaPublic(new RSAPublicKey(number("n"), number("e")));
    }
    var rsa =
        new RSAPrivateKey(
            number("n"),
            number("e"),
            number("d"),
            number("p"),
            number("q"),
            number("dp"),
            number("dq"),
            number("qi"));
    return AsymmetricKey.ofRsaPrivate(rsa);
  }

  private AsymmetricKey readEc() throws IOException {
    Curve curve = Curve.named(text("crv"));
    var point = curve.parameters().getCurve().validatePoint(number("x"), number("y"));
    return members.containsKey("d")
        ? AsymmetricKey.ofScalar(curve, number("d"))
        : AsymmetricKey.ofPoint(curve, point.getEncoded(false));
  }

  private AsymmetricKey readOctets() throws IOException {
    KeyType type = KeyType.named(text("crv"));
    if (members.containsKey("d")) {
      return AsymmetricKey.ofSeed(type, bytes("d"));
    }
    var algorithm = new AlgorithmIdentifier(type.identifier());
    return AsymmetricKey.ofPublic(new SubjectPublicKeyInfo(algorithm, bytes("x")));
  }

  private void writeRsa(AsymmetricKey key, boolean withPrivate) throws IOException {
    members.put("kty", "RSA");
    put("n", key.rsa().getModulus());
    put("e", key.rsa().getPublicExponent());
    if (withPrivate) {
      RSAPrivateKey rsa = RSAPrivateKey.getInstance(key.privateInfo().parsePrivateKey());
      put("d", rsa.getPrivateExponent());
      put("p", rsa.getPrime1());
      put("q", rsa.getPrime2());
      put("dp", rsa.getExponent1());
      put("dq", rsa.getExponent2());
      put("qi", rsa.getCoefficient());
    }
  }

  private void writeEc(AsymmetricKey key, boolean withPrivate) throws IOException {
    int size = key.curve().bytes();
    byte[] point = key.publicBytes();
    members.put("kty", "EC");
    put("x", Arrays.copyOfRange(point, 1, 1 + size));
    put("y", Arrays.copyOfRange(point, 1 + size, point.length));
    members.put("crv", key.curve().jwkName);
    if (withPrivate) {
      put("d", BigIntegers.asUnsignedByteArray(size, key.scalar()));
    }
  }

  private void writeOctets(AsymmetricKey key, boolean withPrivate) throws IOException {
    members.put("crv", key.type.jdkName);
    if (withPrivate) {
      put("d", ASN1OctetString.getInstance(key.privateInfo().parsePrivateKey()).getOctets());
    }
    put("x", key.publicBytes());
    members.put("kty", "OKP");
  }

  private String text(String name) {
    return members.getOrDefault(name, "");
  }

  private byte[] bytes(String name) {
    return Base64.getUrlDecoder().decode(text(name));
  }

  private BigInteger number(String name) {
    return new BigInteger(1, bytes(name));
  }

  private void put(String name, BigInteger number) {
    put(name, BigIntegers.asUnsignedByteArray(number));
  }

  private void put(String name, byte[] bytes) {
    members.put(name, Base64.getUrlEncoder().withoutPadding().encodeToString(bytes));
  }
}
