package dev.gyre.node.binding.crypto;

import dev.gyre.engine.NodeError;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;
import org.bouncycastle.asn1.ASN1InputStream;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.pkcs.EncryptedPrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.Certificate;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.util.io.pem.PemObject;
import org.jspecify.annotations.Nullable;

/** Reads keys from PEM and DER. */
final class KeyReader {
  /** As in Node, the kind of a block counts for more than its place in the file. */
  private static final List<String> PUBLIC_LABELS_BEST_FIRST =
      List.of("PUBLIC KEY", "RSA PUBLIC KEY", "CERTIFICATE", "X509 CERTIFICATE");

  private final byte @Nullable [] passphrase;
  private final boolean needsPrivate;

  KeyReader(byte @Nullable [] passphrase, boolean needsPrivate) {
    this.passphrase = passphrase;
    this.needsPrivate = needsPrivate;
  }

  AsymmetricKey readPem(byte[] file) {
    List<PemBlock> blocks = PemBlock.allIn(file);
    for (String label : needsPrivate ? List.<String>of() : PUBLIC_LABELS_BEST_FIRST) {
      for (PemBlock block : blocks) {
        if (block.label().equals(label)) {
          return found(unlessMalformed(() -> fromBlock(block.decode())));
        }
      }
    }
    for (PemBlock block : blocks) {
      if (block.label().endsWith("PRIVATE KEY")) {
        AsymmetricKey key = unlessMalformed(() -> fromBlock(block.decode()));
        if (key != null) {
          return key;
        }
      }
    }
    throw notAKey();
  }

  AsymmetricKey readDer(byte[] der, String structure) {
    return found(unlessMalformed(() -> fromDer(der, structure)));
  }

  private @Nullable AsymmetricKey fromBlock(PemObject block) throws IOException {
    byte[] der = block.getContent();
    return switch (block.getType()) {
      case "PUBLIC KEY" -> fromDer(der, "spki");
      case "PRIVATE KEY", "ENCRYPTED PRIVATE KEY" -> fromDer(der, "pkcs8");
      case "RSA PUBLIC KEY" -> AsymmetricKey.ofRsaPublic(sequence(der));
      case "RSA PRIVATE KEY" -> fromTraditional(block, "pkcs1");
      case "EC PRIVATE KEY" -> fromTraditional(block, "sec1");
      case "DSA PRIVATE KEY" -> throw KeyType.unsupported("dsa");
      case "CERTIFICATE", "X509 CERTIFICATE" ->
          AsymmetricKey.ofPublic(Certificate.getInstance(sequence(der)).getSubjectPublicKeyInfo());
      default -> null;
    };
  }

  private AsymmetricKey fromTraditional(PemObject block, String structure) throws IOException {
    return block.getHeaders().isEmpty()
        ? fromPrivate(block.getContent(), structure)
        : decrypted(() -> fromPrivate(encryption().decrypt(block), structure));
  }

  private AsymmetricKey fromDer(byte[] der, String structure) throws IOException {
    ASN1Sequence sequence = sequence(der);
    if (structure.equals("spki")) {
      return AsymmetricKey.ofPublic(SubjectPublicKeyInfo.getInstance(sequence));
    }
    boolean isPair = sequence.size() == 2;
    if (isPair && structure.equals("pkcs8")) {
      var encrypted = EncryptedPrivateKeyInfo.getInstance(sequence);
      return decrypted(() -> fromPrivate(encryption().decrypt(encrypted), structure));
    }
    return isPair && structure.equals("pkcs1") && !needsPrivate
        ? AsymmetricKey.ofRsaPublic(sequence)
        : fromPrivate(der, structure);
  }

  private static AsymmetricKey fromPrivate(byte[] der, String structure) throws IOException {
    ASN1Sequence sequence = sequence(der);
    // OpenSSL also takes PKCS 8 under the name of either older structure.
    if (structure.equals("pkcs8") || sequence.getObjectAt(1) instanceof ASN1Sequence) {
      return AsymmetricKey.ofPrivate(PrivateKeyInfo.getInstance(sequence));
    }
    if (structure.equals("pkcs1")) {
      return AsymmetricKey.ofRsaPrivate(sequence);
    }
    var curve = ECPrivateKey.getInstance(sequence).getParametersObject();
    return AsymmetricKey.ofPrivate(
        new PrivateKeyInfo(new AlgorithmIdentifier(KeyType.EC.identifier(), curve), sequence));
  }

  /** Bytes may follow the sequence, as they do in a key that was padded to be wrapped. */
  private static ASN1Sequence sequence(byte[] der) throws IOException {
    try (ASN1InputStream input = new ASN1InputStream(der)) {
      if (input.readObject() instanceof ASN1Sequence sequence) {
        return sequence;
      }
      throw new IOException("Not a DER sequence");
    }
  }

  private KeyEncryption encryption() {
    if (passphrase == null) {
      throw new NodeError(
          NodeError.Type.TYPE_ERROR,
          "ERR_MISSING_PASSPHRASE",
          "Passphrase required for encrypted key");
    }
    return new KeyEncryption(passphrase);
  }

  /** A wrong passphrase shows as bad padding, or else as bytes that are no key. */
  private static AsymmetricKey decrypted(Jobs.Job<AsymmetricKey> reading) {
    AsymmetricKey key = unlessMalformed(reading);
    if (key == null) {
      throw CipherRun.badDecrypt();
    }
    return key;
  }

  private static @Nullable AsymmetricKey unlessMalformed(
      Jobs.Job<? extends @Nullable AsymmetricKey> reading) {
    try {
      return reading.compute();
    } catch (NodeError specific) {
      throw specific;
    } catch (IOException | GeneralSecurityException | RuntimeException malformed) {
      // The parser reports bad ASN.1 with whatever unchecked exception it runs into.
      return null;
    }
  }

  private static AsymmetricKey found(@Nullable AsymmetricKey key) {
    if (key == null) {
      throw notAKey();
    }
    return key;
  }

  private static NodeError notAKey() {
    return new NodeError("ERR_OSSL_UNSUPPORTED", "error:1E08010C:DECODER routines::unsupported");
  }
}
