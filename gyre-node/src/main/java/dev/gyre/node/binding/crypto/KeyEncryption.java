package dev.gyre.node.binding.crypto;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.engine.NodeError;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.misc.MiscObjectIdentifiers;
import org.bouncycastle.asn1.misc.ScryptParams;
import org.bouncycastle.asn1.pkcs.EncryptedPrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.EncryptionScheme;
import org.bouncycastle.asn1.pkcs.KeyDerivationFunc;
import org.bouncycastle.asn1.pkcs.PBES2Parameters;
import org.bouncycastle.asn1.pkcs.PBKDF2Params;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.crypto.generators.OpenSSLPBEParametersGenerator;
import org.bouncycastle.crypto.generators.PKCS5S2ParametersGenerator;
import org.bouncycastle.crypto.generators.SCrypt;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.openssl.PKCS8Generator;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8DecryptorProviderBuilder;
import org.bouncycastle.operator.DefaultSecretKeySizeProvider;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pkcs.PKCSException;
import org.bouncycastle.util.io.pem.PemHeader;
import org.bouncycastle.util.io.pem.PemObject;

/**
 * Encrypts and decrypts private keys. A passphrase is bytes to OpenSSL and text to Java's
 * libraries, which can be given only valid UTF-8; so the usual schemes are put together here.
 */
final class KeyEncryption {
  private static final int ITERATIONS = 2048;
  private static final int SALT_BYTES = 16;
  private static final int TRADITIONAL_SALT_BYTES = 8;
  private static final double MOST_SCRYPT_BYTES = 32 << 20;
  private static final Map<ASN1ObjectIdentifier, DigestAlgorithm> HMAC_DIGESTS =
      Map.of(
          PKCSObjectIdentifiers.id_hmacWithSHA1, DigestAlgorithm.SHA1,
          PKCSObjectIdentifiers.id_hmacWithSHA224, DigestAlgorithm.SHA224,
          PKCSObjectIdentifiers.id_hmacWithSHA256, DigestAlgorithm.SHA256,
          PKCSObjectIdentifiers.id_hmacWithSHA384, DigestAlgorithm.SHA384,
          PKCSObjectIdentifiers.id_hmacWithSHA512, DigestAlgorithm.SHA512,
          PKCSObjectIdentifiers.id_hmacWithSHA512_224, DigestAlgorithm.SHA512_224,
          PKCSObjectIdentifiers.id_hmacWithSHA512_256, DigestAlgorithm.SHA512_256);

  private final byte[] passphrase;

  KeyEncryption(byte[] passphrase) {
    this.passphrase = passphrase;
  }

  /** Encrypts a block of PKCS 1 or SEC 1, naming the cipher in its headers. */
  PemObject encryptTraditional(PemObject plain, CipherSpec spec) throws GeneralSecurityException {
    byte[] iv = randomBytes(spec.ivBytes());
    String cipherAndIv = spec.name() + "," + HexFormat.of().formatHex(iv);
    return new PemObject(
        plain.getType(),
        List.of(
            new PemHeader("Proc-Type", "4,ENCRYPTED"),
            new PemHeader("DEK-Info", cipherAndIv.toUpperCase(Locale.ROOT))),
        traditional(spec, /* encrypts= */ true, iv, plain.getContent()));
  }

  PemObject encryptPkcs8(PemObject plain, CipherSpec spec)
      throws GeneralSecurityException, IOException {
    ASN1ObjectIdentifier cipher =
        switch (spec.name()) {
          case "aes-128-cbc" -> PKCS8Generator.AES_128_CBC;
          case "aes-192-cbc" -> PKCS8Generator.AES_192_CBC;
          case "aes-256-cbc" -> PKCS8Generator.AES_256_CBC;
          default -> PKCS8Generator.DES3_CBC;
        };
    var hmac = new AlgorithmIdentifier(PKCSObjectIdentifiers.id_hmacWithSHA256, DERNull.INSTANCE);
    var derivation = new PBKDF2Params(randomBytes(SALT_BYTES), ITERATIONS, hmac);
    var parameters =
        new PBES2Parameters(
            new KeyDerivationFunc(PKCSObjectIdentifiers.id_PBKDF2, derivation),
            new EncryptionScheme(cipher, new DEROctetString(randomBytes(spec.ivBytes()))));
    var encrypted =
        new EncryptedPrivateKeyInfo(
            new AlgorithmIdentifier(PKCSObjectIdentifiers.id_PBES2, parameters),
            pbes2(Cipher.ENCRYPT_MODE, parameters).doFinal(plain.getContent()));
    return new PemObject("ENCRYPTED PRIVATE KEY", encrypted.getEncoded());
  }

  byte[] decrypt(PemObject block) throws GeneralSecurityException, IOException {
    for (Object entry : block.getHeaders()) {
      if (entry instanceof PemHeader header && header.getName().equals("DEK-Info")) {
        String[] cipherAndIv = header.getValue().split(",", 2);
        CipherSpec spec = CipherSpec.find(cipherAndIv[0]);
        if (spec == null || spec.isAuthenticated()) {
          throw unsupported("the cipher " + cipherAndIv[0]);
        }
        byte[] iv = HexFormat.of().parseHex(cipherAndIv[1]);
        return traditional(spec, /* encrypts= */ false, iv, block.getContent());
      }
    }
    throw new IOException("The block names no cipher");
  }

  byte[] decrypt(EncryptedPrivateKeyInfo encrypted) throws GeneralSecurityException, IOException {
    AlgorithmIdentifier scheme = encrypted.getEncryptionAlgorithm();
    if (scheme.getAlgorithm().equals(PKCSObjectIdentifiers.id_PBES2)) {
      return pbes2(Cipher.DECRYPT_MODE, PBES2Parameters.getInstance(scheme.getParameters()))
          .doFinal(encrypted.getEncryptedData());
    }
    boolean isPkcs12 = scheme.getAlgorithm().on(PKCSObjectIdentifiers.pkcs_12PbeIds);
    try {
      var decrypter =
          new JceOpenSSLPKCS8DecryptorProviderBuilder()
              .setProvider(BouncyCastle.PROVIDER)
              .build(isPkcs12 ? pkcs12Text() : charPerByte());
      return new PKCS8EncryptedPrivateKeyInfo(encrypted)
          .decryptPrivateKeyInfo(decrypter)
          .getEncoded();
    } catch (OperatorCreationException | PKCSException failure) {
      throw new GeneralSecurityException(failure);
    }
  }

  private byte[] traditional(CipherSpec spec, boolean encrypts, byte[] iv, byte[] input)
      throws GeneralSecurityException {
    var generator = new OpenSSLPBEParametersGenerator();
    generator.init(passphrase, Arrays.copyOf(iv, TRADITIONAL_SALT_BYTES));
    var key = (KeyParameter) generator.generateDerivedParameters(spec.keyBytes() * Byte.SIZE);
    CipherRun run = CipherRun.unauthenticated(spec, encrypts, key.getKey(), iv);
    var output = new ByteArrayOutputStream();
    output.writeBytes(run.update(input));
    output.writeBytes(run.finish());
    return output.toByteArray();
  }

  private Cipher pbes2(int mode, PBES2Parameters parameters)
      throws GeneralSecurityException, IOException {
    EncryptionScheme scheme = parameters.getEncryptionScheme();
    String name = scheme.getAlgorithm().getId();
    int keyBits = DefaultSecretKeySizeProvider.INSTANCE.getKeySize(scheme.getAlgorithm());
    if (keyBits < 0) {
      throw unsupported("the cipher " + name);
    }
    AlgorithmParameters iv = AlgorithmParameters.getInstance(name, BouncyCastle.PROVIDER);
    iv.init(scheme.getParameters().toASN1Primitive().getEncoded());
    Cipher cipher = Cipher.getInstance(name, BouncyCastle.PROVIDER);
    cipher.init(
        mode, new SecretKeySpec(derive(parameters.getKeyDerivationFunc(), keyBits), name), iv);
    return cipher;
  }

  private byte[] derive(KeyDerivationFunc function, int keyBits) {
    if (function.getAlgorithm().equals(MiscObjectIdentifiers.id_scrypt)) {
      return scrypt(ScryptParams.getInstance(function.getParameters()), keyBits);
    }
    PBKDF2Params parameters = PBKDF2Params.getInstance(function.getParameters());
    DigestAlgorithm digest = HMAC_DIGESTS.get(parameters.getPrf().getAlgorithm());
    if (digest == null) {
      throw unsupported("the HMAC " + parameters.getPrf().getAlgorithm());
    }
    var generator = new PKCS5S2ParametersGenerator(LightweightDigests.of(digest));
    generator.init(
        passphrase, parameters.getSalt(), parameters.getIterationCount().intValueExact());
    return ((KeyParameter) generator.generateDerivedParameters(keyBits)).getKey();
  }

  private byte[] scrypt(ScryptParams parameters, int keyBits) {
    int cost = parameters.getCostParameter().intValueExact();
    int blockSize = parameters.getBlockSize().intValueExact();
    int parallelism = parameters.getParallelizationParameter().intValueExact();
    if (128.0 * blockSize * (2.0 + cost + parallelism) > MOST_SCRYPT_BYTES) {
      throw unsupported("an scrypt that needs more than 32 MiB");
    }
    return SCrypt.generate(
        passphrase, parameters.getSalt(), cost, blockSize, parallelism, keyBits / Byte.SIZE);
  }

  /** For PBES1, Bouncy Castle keeps the low byte of each character. */
  private char[] charPerByte() {
    return new String(passphrase, ISO_8859_1).toCharArray();
  }

  /** PKCS 12 is defined on text. OpenSSL reads bytes that are not UTF-8 as Latin-1. */
  private char[] pkcs12Text() {
    String text = new String(passphrase, UTF_8);
    return Arrays.equals(text.getBytes(UTF_8), passphrase) ? text.toCharArray() : charPerByte();
  }

  private static byte[] randomBytes(int count) {
    byte[] bytes = new byte[count];
    new SecureRandom().nextBytes(bytes);
    return bytes;
  }

  private static NodeError unsupported(String what) {
    return new NodeError(
        "ERR_CRYPTO_UNSUPPORTED_OPERATION", "A key encrypted with " + what + " is not supported");
  }
}
