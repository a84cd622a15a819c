package dev.gyre.node.binding.crypto;

import dev.gyre.engine.NodeError;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.RSAPrivateKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.RSAPrivateKey;
import org.bouncycastle.asn1.pkcs.RSAPublicKey;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.params.Ed448PrivateKeyParameters;
import org.bouncycastle.crypto.params.X25519PrivateKeyParameters;
import org.bouncycastle.crypto.params.X448PrivateKeyParameters;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.util.BigIntegers;
import org.jspecify.annotations.Nullable;

/** A public key, with its private key if that is known, in the ASN.1 forms that OpenSSL writes. */
public final class AsymmetricKey {
  private static final AlgorithmIdentifier RSA =
      new AlgorithmIdentifier(KeyType.RSA.identifier(), DERNull.INSTANCE);

  final KeyType type;
  final SubjectPublicKeyInfo publicInfo;
  final @Nullable PssLimits pssLimits;
  private final @Nullable PrivateKeyInfo privateInfo;

  private AsymmetricKey(SubjectPublicKeyInfo publicInfo, @Nullable PrivateKeyInfo privateInfo) {
    this.type = typeOf(publicInfo.getAlgorithm());
    this.publicInfo = publicInfo;
    this.pssLimits = type == KeyType.RSA_PSS ? PssLimits.of(publicInfo.getAlgorithm()) : null;
    this.privateInfo = privateInfo;
  }

  private static KeyType typeOf(AlgorithmIdentifier algorithm) {
    return KeyType.named(algorithm.getAlgorithm().getId());
  }

  private static Curve curveOf(AlgorithmIdentifier algorithm) {
    if (algorithm.getParameters() instanceof ASN1Sequence) {
      throw KeyType.unsupported("ec with explicit curve parameters");
    }
    return Curve.named(String.valueOf(algorithm.getParameters()));
  }

  /** Like every factory here, throws an unchecked exception if the key is malformed. */
  static AsymmetricKey ofPublic(SubjectPublicKeyInfo info) {
    AlgorithmIdentifier algorithm = info.getAlgorithm();
    KeyType type = typeOf(algorithm);
    require(info.getPublicKeyData().getPadBits() == 0, "The key is not whole bytes");
    byte[] bytes = info.getPublicKeyData().getBytes();
    if (type == KeyType.EC) {
      return ofPoint(curveOf(algorithm), bytes);
    }
    if (type.isRsa()) {
      RSAPublicKey.getInstance(bytes); // Refuses anything but two numbers.
    } else {
      int length = type == KeyType.ED448 ? 57 : type == KeyType.X448 ? 56 : 32;
      require(bytes.length == length, "The key has the wrong length");
      require(algorithm.getParameters() == null, "The key type takes no parameters");
    }
    return new AsymmetricKey(info, null);
  }

  static AsymmetricKey ofRsaPublic(ASN1Encodable pkcs1) throws IOException {
    return ofPublic(new SubjectPublicKeyInfo(RSA, pkcs1));
  }

  static AsymmetricKey ofRsaPrivate(ASN1Encodable pkcs1) throws IOException {
    return ofPrivate(new PrivateKeyInfo(RSA, pkcs1));
  }

  static AsymmetricKey ofPrivate(PrivateKeyInfo info) throws IOException {
    AlgorithmIdentifier algorithm = info.getPrivateKeyAlgorithm();
    KeyType type = typeOf(algorithm);
    ASN1Encodable inner = info.parsePrivateKey();
    if (type == KeyType.EC) {
      return ofSec1(curveOf(algorithm), ECPrivateKey.getInstance(inner));
    }
    if (!type.isRsa()) {
      require(algorithm.getParameters() == null, "The key type takes no parameters");
      return ofSeed(type, ASN1OctetString.getInstance(inner).getOctets());
    }
    RSAPrivateKey rsa = RSAPrivateKey.getInstance(inner);
    var publicHalf = new RSAPublicKey(rsa.getModulus(), rsa.getPublicExponent());
    return new AsymmetricKey(new SubjectPublicKeyInfo(algorithm, publicHalf), info);
  }

  private static AsymmetricKey ofSec1(Curve curve, ECPrivateKey sec1) throws IOException {
    AsymmetricKey key = ofScalar(curve, sec1.getKey());
    ASN1BitString stated = sec1.getPublicKey();
    require(
        stated == null
            || Arrays.equals(ofPoint(curve, stated.getBytes()).publicBytes(), key.publicBytes()),
        "The point is of another key");
    return key;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  /** Throws {@link IllegalArgumentException} unless the point is on the curve. */
  static AsymmetricKey ofPoint(Curve curve, byte[] encoded) {
    var point = curve.parameters().getCurve().decodePoint(encoded);
    require(!point.isInfinity(), "The point at infinity is no key");
    var algorithm = new AlgorithmIdentifier(KeyType.EC.identifier(), curve.identifier());
    return new AsymmetricKey(new SubjectPublicKeyInfo(algorithm, point.getEncoded(false)), null);
  }

  static AsymmetricKey ofScalar(Curve curve, BigInteger scalar) throws IOException {
    if (scalar.signum() <= 0 || scalar.compareTo(curve.parameters().getN()) >= 0) {
      throw new NodeError(
          NodeError.Type.RANGE_ERROR,
          "ERR_CRYPTO_INVALID_KEYTYPE",
          "Private key is not valid for specified curve.");
    }
    byte[] point =
        new FixedPointCombMultiplier()
            .multiply(curve.parameters().getG(), scalar)
            .getEncoded(false);
    SubjectPublicKeyInfo publicInfo = ofPoint(curve, point).publicInfo;
    var inner = new ECPrivateKey(curve.bits, scalar, new DERBitString(point), null);
    return new AsymmetricKey(publicInfo, new PrivateKeyInfo(publicInfo.getAlgorithm(), inner));
  }

  /** A private key of one of the four types whose keys are plain bytes. */
  static AsymmetricKey ofSeed(KeyType type, byte[] seed) throws IOException {
    byte[] publicBytes =
        switch (type) {
          case ED25519 -> new Ed25519PrivateKeyParameters(seed).generatePublicKey().getEncoded();
          case ED448 -> new Ed448PrivateKeyParameters(seed).generatePublicKey().getEncoded();
          case X25519 -> new X25519PrivateKeyParameters(seed).generatePublicKey().getEncoded();
          case X448 -> new X448PrivateKeyParameters(seed).generatePublicKey().getEncoded();
          default -> throw new IllegalArgumentException(type + " has no seed");
        };
    var algorithm = new AlgorithmIdentifier(type.identifier());
    return new AsymmetricKey(
        new SubjectPublicKeyInfo(algorithm, publicBytes),
        new PrivateKeyInfo(algorithm, new DEROctetString(seed)));
  }

  PrivateKeyInfo privateInfo() {
    if (privateInfo == null) {
      throw new IllegalStateException("This is only a public key");
    }
    return privateInfo;
  }

  Curve curve() {
    return curveOf(publicInfo.getAlgorithm());
  }

  /** The uncompressed point of an EC key, or the plain bytes of an Edwards or Montgomery key. */
  byte[] publicBytes() {
    return publicInfo.getPublicKeyData().getBytes();
  }

  BigInteger scalar() throws IOException {
    return ECPrivateKey.getInstance(privateInfo().parsePrivateKey()).getKey();
  }

  RSAPublicKey rsa() throws IOException {
    return RSAPublicKey.getInstance(publicInfo.parsePublicKey());
  }

  int modulusBytes() throws IOException {
    return BigIntegers.getUnsignedByteLength(rsa().getModulus());
  }

  /** The JDK dropped secp256k1. */
  boolean isInJdk() {
    return type != KeyType.EC || curve() != Curve.SECP256K1;
  }

  PublicKey publicKey() throws GeneralSecurityException, IOException {
    return factory().generatePublic(new X509EncodedKeySpec(publicInfo.getEncoded()));
  }

  public PrivateKey privateKey() throws GeneralSecurityException, IOException {
    if (type.isRsa()) {
      RSAPrivateKey rsa = RSAPrivateKey.getInstance(privateInfo().parsePrivateKey());
      // The JDK reads no key of more than two primes, but can work without the primes.
      if (!rsa.getPrime1().multiply(rsa.getPrime2()).equals(rsa.getModulus())) {
        return factory()
            .generatePrivate(new RSAPrivateKeySpec(rsa.getModulus(), rsa.getPrivateExponent()));
      }
    }
    return factory().generatePrivate(new PKCS8EncodedKeySpec(privateInfo().getEncoded()));
  }

  /** Whether this is the private key of that public key. */
  public boolean matches(PublicKey other) {
    return ofPublic(SubjectPublicKeyInfo.getInstance(other.getEncoded()))
        .publicInfo
        .equals(publicInfo);
  }

  private KeyFactory factory() throws GeneralSecurityException {
    return isInJdk()
        ? KeyFactory.getInstance(type.jdkName)
        : KeyFactory.getInstance(type.jdkName, BouncyCastle.PROVIDER);
  }
}
