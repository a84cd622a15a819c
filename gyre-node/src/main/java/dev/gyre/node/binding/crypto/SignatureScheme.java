package dev.gyre.node.binding.crypto;

import dev.gyre.node.engine.NodeError;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import org.bouncycastle.crypto.signers.DSAEncoding;
import org.bouncycastle.crypto.signers.PlainDSAEncoding;
import org.bouncycastle.crypto.signers.StandardDSAEncoding;
import org.jspecify.annotations.Nullable;

/**
 * A key and the way it signs.
 *
 * @param saltBytes for PSS: a length, or one of OpenSSL's two negative codes
 * @param p1363 for ECDSA: whether a signature is two plain numbers instead of DER
 */
record SignatureScheme(
    AsymmetricKey key,
    @Nullable DigestAlgorithm chosenDigest,
    boolean pss,
    int saltBytes,
    boolean p1363) {
  static final int SALT_AS_DIGEST = -1;
  static final int SALT_LONGEST_OR_ANY = -2;

  byte[] sign(byte[] data) throws GeneralSecurityException, IOException {
    Signature signer = newSignature(saltBytes == SALT_LONGEST_OR_ANY ? longestSalt() : saltBytes);
    signer.initSign(key.privateKey());
    signer.update(data);
    return recode(signer.sign(), StandardDSAEncoding.INSTANCE, PlainDSAEncoding.INSTANCE);
  }

  boolean verify(byte[] data, byte[] signature) throws GeneralSecurityException, IOException {
    if (!pss || saltBytes != SALT_LONGEST_OR_ANY) {
      return verify(data, signature, saltBytes);
    }
    // OpenSSL reads the salt's length from the signature, but the JDK must be told it.
    if (verify(data, signature, SALT_AS_DIGEST)) {
      return true;
    }
    for (int length = longestSalt(); length >= 0; length--) {
      if (verify(data, signature, length)) {
        return true;
      }
    }
    return false;
  }

  private boolean verify(byte[] data, byte[] signature, int salt)
      throws GeneralSecurityException, IOException {
    Signature verifier = newSignature(salt);
    verifier.initVerify(key.publicKey());
    verifier.update(data);
    try {
      return verifier.verify(
          recode(signature, PlainDSAEncoding.INSTANCE, StandardDSAEncoding.INSTANCE));
    } catch (SignatureException | IllegalArgumentException malformed) {
      return false;
    }
  }

  private byte[] recode(byte[] signature, DSAEncoding from, DSAEncoding to) throws IOException {
    if (!p1363 || key.type != KeyType.EC) {
      return signature;
    }
    BigInteger order = key.curve().parameters().getN();
    BigInteger[] numbers = from.decode(order, signature);
    return to.encode(order, numbers[0], numbers[1]);
  }

  private DigestAlgorithm digest() {
    return chosenDigest == null ? DigestAlgorithm.SHA256 : chosenDigest;
  }

  private int longestSalt() throws GeneralSecurityException, IOException {
    if (!pss) {
      return 0;
    }
    int messageBytes = (key.rsa().getModulus().bitLength() + 6) / Byte.SIZE;
    return messageBytes - digest().newDigest().getDigestLength() - 2;
  }

  private Signature newSignature(int salt) throws GeneralSecurityException {
    if (pss) {
      String hash = digest().jdkName;
      int length = salt == SALT_AS_DIGEST ? digest().newDigest().getDigestLength() : salt;
      Signature signature = Signature.getInstance("RSASSA-PSS");
      signature.setParameter(
          new PSSParameterSpec(
              hash,
              "MGF1",
              new MGF1ParameterSpec(hash),
              length,
              PSSParameterSpec.TRAILER_FIELD_BC));
      return signature;
    }
    return key.isInJdk() && digest().isInJdk()
        ? Signature.getInstance(algorithm())
        : Signature.getInstance(algorithm(), BouncyCastle.PROVIDER);
  }

  private String algorithm() {
    if (key.type.isRsa() || key.type == KeyType.EC) {
      return digest().compactName() + (key.type.isRsa() ? "withRSA" : "withECDSA");
    }
    if (chosenDigest == null && (key.type == KeyType.ED25519 || key.type == KeyType.ED448)) {
      return key.type.jdkName;
    }
    throw new NodeError("ERR_CRYPTO_UNSUPPORTED_OPERATION", "Unsupported crypto operation");
  }
}
