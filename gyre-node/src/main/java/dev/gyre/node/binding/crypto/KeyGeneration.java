package dev.gyre.node.binding.crypto;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.spec.RSAKeyGenParameterSpec;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.util.BigIntegers;

/** Makes new key pairs. */
final class KeyGeneration {
  private KeyGeneration() {}

  static AsymmetricKey onCurve(Curve curve) throws IOException {
    BigInteger largest = curve.parameters().getN().subtract(BigInteger.ONE);
    return AsymmetricKey.ofScalar(
        curve, BigIntegers.createRandomInRange(BigInteger.ONE, largest, new SecureRandom()));
  }

  /** The modulus and the exponent matter only to RSA. */
  static AsymmetricKey ofType(KeyType type, int modulusBits, long exponent)
      throws GeneralSecurityException, IOException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance(type.jdkName);
    if (type.isRsa()) {
      generator.initialize(new RSAKeyGenParameterSpec(modulusBits, BigInteger.valueOf(exponent)));
    }
    byte[] encoded = generator.generateKeyPair().getPrivate().getEncoded();
    return AsymmetricKey.ofPrivate(PrivateKeyInfo.getInstance(encoded));
  }
}
