package dev.gyre.node.binding.crypto;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.NoSuchAlgorithmException;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.EdDSAParameterSpec;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.DigestInfo;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.DSAEncoding;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.PlainDSAEncoding;
import org.bouncycastle.crypto.signers.StandardDSAEncoding;

/** A key and the way it signs. A signature that is malformed does not verify, and is no error. */
interface SignatureScheme {
  byte[] sign(byte[] data) throws GeneralSecurityException, IOException;

  boolean verify(byte[] data, byte[] signature) throws GeneralSecurityException, IOException;

  private static byte[] signWith(Signature engine, AsymmetricKey key, byte[] data)
      throws GeneralSecurityException, IOException {
    engine.initSign(key.privateKey());
    engine.update(data);
    return engine.sign();
  }

  private static boolean verifyWith(
      Signature engine, AsymmetricKey key, byte[] data, byte[] signature)
      throws GeneralSecurityException, IOException {
    engine.initVerify(key.publicKey());
    engine.update(data);
    try {
      return engine.verify(signature);
    } catch (SignatureException malformed) {
      return false;
    }
  }

  /** RSASSA-PKCS1-v1_5. The hash is encoded here, since the JDK accepts two encodings of it. */
  record Pkcs1(AsymmetricKey key, DigestAlgorithm digest) implements SignatureScheme {
    @Override
    public byte[] sign(byte[] data) throws GeneralSecurityException, IOException {
      return signWith(Signature.getInstance("NONEwithRSA"), key, digestInfo(data));
    }

    @Override
    public boolean verify(byte[] data, byte[] signature)
        throws GeneralSecurityException, IOException {
      return signature.length == key.modulusBytes()
          && verifyWith(Signature.getInstance("NONEwithRSA"), key, digestInfo(data), signature);
    }

    private byte[] digestInfo(byte[] data) throws GeneralSecurityException, IOException {
      if (digest.rsaOid == null) {
        throw new NoSuchAlgorithmException("RSA cannot sign with " + digest.nodeName());
      }
      var name = new AlgorithmIdentifier(new ASN1ObjectIdentifier(digest.rsaOid), DERNull.INSTANCE);
      return new DigestInfo(name, digest.newDigest().digest(data)).getEncoded();
    }
  }

  /** RSASSA-PSS. Signing takes the longest salt of the range, and verifying any. */
  record Pss(
      AsymmetricKey key,
      DigestAlgorithm digest,
      DigestAlgorithm maskDigest,
      int leastSaltBytes,
      int mostSaltBytes)
      implements SignatureScheme {
    @Override
    public byte[] sign(byte[] data) throws GeneralSecurityException, IOException {
      return signWith(engine(Math.max(leastSaltBytes, longestSalt())), key, data);
    }

    @Override
    public boolean verify(byte[] data, byte[] signature)
        throws GeneralSecurityException, IOException {
      // OpenSSL reads the salt's length from the signature, but the JDK must be told it.
      int longest = longestSalt();
      int usual = digest.newDigest().getDigestLength();
      if (leastSaltBytes <= usual
          && usual <= longest
          && verifyWith(engine(usual), key, data, signature)) {
        return true;
      }
      for (int length = longest; length >= leastSaltBytes; length--) {
        if (length != usual && verifyWith(engine(length), key, data, signature)) {
          return true;
        }
      }
      return false;
    }

    private int longestSalt() throws GeneralSecurityException, IOException {
      int messageBytes = (key.rsa().getModulus().bitLength() + 6) / Byte.SIZE;
      return Math.min(mostSaltBytes, messageBytes - digest.newDigest().getDigestLength() - 2);
    }

    private Signature engine(int saltBytes) throws GeneralSecurityException {
      Signature engine = Signature.getInstance("RSASSA-PSS");
      engine.setParameter(
          new PSSParameterSpec(
              digest.jdkName,
              "MGF1",
              new MGF1ParameterSpec(maskDigest.jdkName),
              saltBytes,
              PSSParameterSpec.TRAILER_FIELD_BC));
      return engine;
    }
  }

  /** ECDSA, whose signature is two plain numbers under P1363, and otherwise DER. */
  record Ecdsa(AsymmetricKey key, DigestAlgorithm digest, boolean p1363)
      implements SignatureScheme {
    @Override
    public byte[] sign(byte[] data) throws GeneralSecurityException, IOException {
      Signature engine =
          key.isInJdk()
              ? Signature.getInstance("NONEwithECDSA")
              : Signature.getInstance("NONEwithECDSA", BouncyCastle.PROVIDER);
      byte[] der = signWith(engine, key, digest.newDigest().digest(data));
      BigInteger order = key.curve().parameters().getN();
      BigInteger[] numbers = StandardDSAEncoding.INSTANCE.decode(order, der);
      return encoding().encode(order, numbers[0], numbers[1]);
    }

    // The JDK takes negative numbers for positive ones, and JDK 17 refuses some good signatures.
    @Override
    public boolean verify(byte[] data, byte[] signature) throws GeneralSecurityException {
      var domain = new ECDomainParameters(key.curve().parameters());
      BigInteger[] numbers;
      try {
        numbers = encoding().decode(domain.getN(), signature);
      } catch (IOException | RuntimeException malformed) {
        return false;
      }
      var verifier = new ECDSASigner();
      verifier.init(
          /* forSigning= */ false,
          new ECPublicKeyParameters(domain.getCurve().decodePoint(key.publicBytes()), domain));
      return verifier.verifySignature(digest.newDigest().digest(data), numbers[0], numbers[1]);
    }

    private DSAEncoding encoding() {
      return p1363 ? PlainDSAEncoding.INSTANCE : StandardDSAEncoding.INSTANCE;
    }
  }

  /** Ed25519 and Ed448. An empty context is the same as none. */
  record EdDsa(AsymmetricKey key, EdDSAParameterSpec parameters) implements SignatureScheme {
    EdDsa(AsymmetricKey key, byte[] context) {
      this(
          key,
          context.length == 0
              ? new EdDSAParameterSpec(/* prehash= */ false)
              : new EdDSAParameterSpec(/* prehash= */ false, context));
    }

    @Override
    public byte[] sign(byte[] data) throws GeneralSecurityException, IOException {
      return signWith(engine(), key, data);
    }

    @Override
    public boolean verify(byte[] data, byte[] signature)
        throws GeneralSecurityException, IOException {
      try {
        // The JDK lets a signature run on past its end.
        return signature.length == 2 * key.publicBytes().length
            && verifyWith(engine(), key, data, signature);
      } catch (InvalidKeyException notAPoint) {
        return false;
      }
    }

    private Signature engine() throws GeneralSecurityException {
      Signature engine = Signature.getInstance(key.type.jdkName);
      engine.setParameter(parameters);
      return engine;
    }
  }
}
