package dev.gyre.node.binding.crypto;

import dev.gyre.node.engine.NodeError;
import java.io.IOException;
import java.io.StringReader;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.RSAPrivateKey;
import org.bouncycastle.asn1.pkcs.RSAPublicKey;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8DecryptorProviderBuilder;
import org.bouncycastle.openssl.jcajce.JcePEMDecryptorProviderBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pkcs.PKCSException;
import org.jspecify.annotations.Nullable;

/** Reads keys from PEM and DER. */
final class KeyReader {
  private final char @Nullable [] passphrase;
  private final boolean needsPrivate;

  KeyReader(char @Nullable [] passphrase, boolean needsPrivate) {
    this.passphrase = passphrase;
    this.needsPrivate = needsPrivate;
  }

  static AlgorithmIdentifier rsaAlgorithm() {
    return new AlgorithmIdentifier(KeyType.RSA.identifier(), DERNull.INSTANCE);
  }

  /** Returns the first key of the wanted kind among the text's blocks, if there is one. */
  @Nullable AsymmetricKey readPem(String text) throws IOException {
    try (PEMParser parser = new PEMParser(new StringReader(text))) {
      for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
        AsymmetricKey key = toKey(block);
        if (key != null) {
          return key;
        }
      }
    }
    return null;
  }

  @Nullable AsymmetricKey readDer(byte[] der, String structure) throws IOException {
    ASN1Sequence sequence = ASN1Sequence.getInstance(der);
    boolean isPair = sequence.size() == 2;
    return toKey(
        switch (structure) {
          case "spki" -> SubjectPublicKeyInfo.getInstance(sequence);
          case "pkcs8" ->
              isPair ? new PKCS8EncryptedPrivateKeyInfo(der) : PrivateKeyInfo.getInstance(sequence);
          case "pkcs1" ->
              isPair
                  ? new SubjectPublicKeyInfo(rsaAlgorithm(), RSAPublicKey.getInstance(sequence))
                  : new PrivateKeyInfo(rsaAlgorithm(), RSAPrivateKey.getInstance(sequence));
          default -> {
            var curve = ECPrivateKey.getInstance(sequence).getParametersObject();
            yield new PrivateKeyInfo(
                new AlgorithmIdentifier(KeyType.EC.identifier(), curve), sequence);
          }
        });
  }

  private @Nullable AsymmetricKey toKey(Object block) throws IOException {
    if (block instanceof PrivateKeyInfo info) {
      return AsymmetricKey.ofPrivate(info);
    } else if (block instanceof PEMKeyPair pair) {
      return AsymmetricKey.ofPrivate(pair.getPrivateKeyInfo());
    } else if (block instanceof PEMEncryptedKeyPair
        || block instanceof PKCS8EncryptedPrivateKeyInfo) {
      return AsymmetricKey.ofPrivate(decrypt(block));
    } else if (!needsPrivate && block instanceof SubjectPublicKeyInfo info) {
      return AsymmetricKey.ofPublic(info);
    } else if (!needsPrivate && block instanceof X509CertificateHolder certificate) {
      return AsymmetricKey.ofPublic(certificate.getSubjectPublicKeyInfo());
    }
    return null;
  }

  private PrivateKeyInfo decrypt(Object block) {
    if (passphrase == null) {
      throw new NodeError(
          NodeError.Type.TYPE_ERROR,
          "ERR_MISSING_PASSPHRASE",
          "Passphrase required for encrypted key");
    }
    try {
      if (block instanceof PEMEncryptedKeyPair pair) {
        var decrypter = new JcePEMDecryptorProviderBuilder().setProvider(BouncyCastle.PROVIDER);
        return pair.decryptKeyPair(decrypter.build(passphrase)).getPrivateKeyInfo();
      }
      var decrypter =
          new JceOpenSSLPKCS8DecryptorProviderBuilder().setProvider(BouncyCastle.PROVIDER);
      return ((PKCS8EncryptedPrivateKeyInfo) block)
          .decryptPrivateKeyInfo(decrypter.build(passphrase));
    } catch (IOException | OperatorCreationException | PKCSException wrongPassphrase) {
      throw new NodeError("ERR_OSSL_BAD_DECRYPT", "error:1C800064:Provider routines::bad decrypt");
    }
  }
}
