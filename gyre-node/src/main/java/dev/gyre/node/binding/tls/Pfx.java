package dev.gyre.node.binding.tls;

import dev.gyre.engine.NodeError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.pkcs.ContentInfo;
import org.bouncycastle.asn1.pkcs.EncryptedData;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.SafeBag;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.pkcs.PKCS12PfxPdu;
import org.bouncycastle.pkcs.PKCS12SafeBag;

/** A PKCS #12 archive: an identity, and further certificates, which Node takes for authorities. */
record Pfx(Identity identity, List<X509Certificate> authorities) {
  static Pfx read(byte[] archive, char[] passphrase) {
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(new ByteArrayInputStream(archive), passphrase);
      for (String alias : Collections.list(store.aliases())) {
        if (store.getKey(alias, passphrase) instanceof PrivateKey key
            && store.getCertificate(alias) instanceof X509Certificate own) {
          List<X509Certificate> all = certificatesIn(archive, passphrase);
          List<X509Certificate> chain = new Authorities(List.of()).pathFrom(withFirst(own, all));
          all.remove(own);
          return new Pfx(new Identity(key, chain), all);
        }
      }
    } catch (GeneralSecurityException | IOException unreadable) {
      throw new NodeError(
          "ERR_CRYPTO_OPERATION_FAILED",
          "Unable to load PFX certificate: " + unreadable.getMessage());
    }
    throw new NodeError(
        "ERR_CRYPTO_OPERATION_FAILED", "The PFX archive holds no private key with a certificate");
  }

  private static List<X509Certificate> withFirst(
      X509Certificate first, List<X509Certificate> rest) {
    List<X509Certificate> all = new ArrayList<>(rest);
    all.add(0, first);
    return all;
  }

  /** A key store shows only the certificates that lead to a key. */
  private static List<X509Certificate> certificatesIn(byte[] archive, char[] passphrase)
      throws GeneralSecurityException, IOException {
    List<X509Certificate> certificates = new ArrayList<>();
    for (ContentInfo part : new PKCS12PfxPdu(archive).getContentInfos()) {
      byte[] bags =
          part.getContentType().equals(PKCSObjectIdentifiers.encryptedData)
              ? decrypt(EncryptedData.getInstance(part.getContent()), passphrase)
              : ASN1OctetString.getInstance(part.getContent()).getOctets();
      for (ASN1Encodable bag : ASN1Sequence.getInstance(bags)) {
        if (new PKCS12SafeBag(SafeBag.getInstance(bag)).getBagValue()
            instanceof X509CertificateHolder holder) {
          certificates.add(new JcaX509CertificateConverter().getCertificate(holder));
        }
      }
    }
    return certificates;
  }

  /** With the JDK, since Bouncy Castle refuses an empty passphrase. */
  private static byte[] decrypt(EncryptedData data, char[] passphrase)
      throws GeneralSecurityException, IOException {
    AlgorithmIdentifier scheme = data.getEncryptionAlgorithm();
    String identifier = scheme.getAlgorithm().getId();
    AlgorithmParameters parameters = AlgorithmParameters.getInstance(identifier);
    parameters.init(scheme.getParameters().toASN1Primitive().getEncoded());
    boolean namesItsCipher = scheme.getAlgorithm().equals(PKCSObjectIdentifiers.id_PBES2);
    Cipher cipher = Cipher.getInstance(namesItsCipher ? parameters.toString() : identifier);
    SecretKey key = SecretKeyFactory.getInstance("PBE").generateSecret(new PBEKeySpec(passphrase));
    cipher.init(Cipher.DECRYPT_MODE, key, parameters);
    try {
      return cipher.doFinal(data.getContent().getOctets());
    } catch (BadPaddingException wrongKey) {
      if (passphrase.length > 0) {
        throw wrongKey;
      }
      // PKCS #12 has two encodings of an empty passphrase, and this asks the JDK for the other.
      return decrypt(data, new char[1]);
    }
  }
}
