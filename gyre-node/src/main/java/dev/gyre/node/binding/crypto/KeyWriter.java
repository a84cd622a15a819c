package dev.gyre.node.binding.crypto;

import dev.gyre.engine.NodeError;
import java.io.IOException;
import java.io.StringWriter;
import java.security.GeneralSecurityException;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/** Writes keys as PEM blocks, whose content is their DER. */
final class KeyWriter {
  private KeyWriter() {}

  static PemObject publicBlock(AsymmetricKey key, String structure) throws IOException {
    return structure.equals("spki")
        ? new PemObject("PUBLIC KEY", key.publicInfo.getEncoded())
        : new PemObject("RSA PUBLIC KEY", key.publicBytes());
  }

  static PemObject privateBlock(AsymmetricKey key, String structure) throws IOException {
    return switch (structure) {
      case "pkcs8" -> new PemObject("PRIVATE KEY", key.privateInfo().getEncoded());
      case "pkcs1" ->
          new PemObject("RSA PRIVATE KEY", key.privateInfo().getPrivateKey().getOctets());
      default -> {
        Curve curve = key.curve();
        var point = new DERBitString(key.publicBytes());
        var withCurve = new ECPrivateKey(curve.bits, key.scalar(), point, curve.identifier());
        yield new PemObject("EC PRIVATE KEY", withCurve.getEncoded());
      }
    };
  }

  static PemObject encryptedBlock(
      AsymmetricKey key, String structure, String cipherName, byte[] passphrase)
      throws GeneralSecurityException, IOException {
    CipherSpec spec = CipherSpec.find(cipherName);
    if (spec == null || !spec.mode().equals("cbc")) {
      throw new NodeError(
          "ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher: only CBC ciphers can encrypt a key");
    }
    PemObject plain = privateBlock(key, structure);
    return structure.equals("pkcs8")
        ? new KeyEncryption(passphrase).encryptPkcs8(plain, spec)
        : new KeyEncryption(passphrase).encryptTraditional(plain, spec);
  }

  static String toText(PemObject block) throws IOException {
    StringWriter text = new StringWriter();
    try (PemWriter writer = new PemWriter(text)) {
      writer.writeObject(block);
    }
    return text.toString().replace(System.lineSeparator(), "\n");
  }
}
