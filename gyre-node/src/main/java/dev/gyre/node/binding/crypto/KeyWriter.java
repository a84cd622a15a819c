package dev.gyre.node.binding.crypto;

import dev.gyre.node.engine.NodeError;
import java.io.IOException;
import java.io.StringWriter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.openssl.PEMEncryptor;
import org.bouncycastle.openssl.PKCS8Generator;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8EncryptorBuilder;
import org.bouncycastle.openssl.jcajce.JcePEMEncryptorBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.util.io.pem.PemHeader;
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
      AsymmetricKey key, String structure, String cipherName, char[] passphrase)
      throws IOException {
    CipherSpec spec = CipherSpec.find(cipherName);
    if (spec == null || !spec.mode().equals("cbc")) {
      throw new NodeError(
          "ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher: only CBC ciphers can encrypt a key");
    }
    if (structure.equals("pkcs8")) {
      return encryptedPkcs8(key, spec, passphrase);
    }
    String name = spec.name().toUpperCase(Locale.ROOT);
    PEMEncryptor encrypter =
        new JcePEMEncryptorBuilder(name).setProvider(BouncyCastle.PROVIDER).build(passphrase);
    String iv = HexFormat.of().withUpperCase().formatHex(encrypter.getIV());
    PemObject plain = privateBlock(key, structure);
    return new PemObject(
        plain.getType(),
        List.of(
            new PemHeader("Proc-Type", "4,ENCRYPTED"), new PemHeader("DEK-Info", name + "," + iv)),
        encrypter.encrypt(plain.getContent()));
  }

  private static PemObject encryptedPkcs8(AsymmetricKey key, CipherSpec spec, char[] passphrase)
      throws IOException {
    ASN1ObjectIdentifier cipher =
        switch (spec.name()) {
          case "aes-128-cbc" -> PKCS8Generator.AES_128_CBC;
          case "aes-192-cbc" -> PKCS8Generator.AES_192_CBC;
          case "aes-256-cbc" -> PKCS8Generator.AES_256_CBC;
          default -> PKCS8Generator.DES3_CBC;
        };
    var encrypter =
        new JceOpenSSLPKCS8EncryptorBuilder(cipher)
            .setProvider(BouncyCastle.PROVIDER)
            .setPRF(PKCS8Generator.PRF_HMACSHA256)
            .setPassword(passphrase);
    try {
      return new PKCS8Generator(key.privateInfo(), encrypter.build()).generate();
    } catch (OperatorCreationException failure) {
      throw new IOException(failure.getMessage(), failure);
    }
  }

  static String toText(PemObject block) throws IOException {
    StringWriter text = new StringWriter();
    try (PemWriter writer = new PemWriter(text)) {
      writer.writeObject(block);
    }
    return text.toString().replace(System.lineSeparator(), "\n");
  }
}
