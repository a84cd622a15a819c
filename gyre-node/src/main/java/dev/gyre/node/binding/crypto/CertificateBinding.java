package dev.gyre.node.binding.crypto;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.TBSCertificate;
import org.jspecify.annotations.Nullable;

/** X.509 certificates. */
public final class CertificateBinding implements Binding {
  @Override
  public void define(Exports exports) {
    exports.function("parse", args -> parse(Jobs.copy(args, 0)));
    exports.function("describe", args -> Jobs.now(() -> CertificateFacts.of(certificate(args))));
    exports.function("publicKey", CertificateBinding::publicKey);
    exports.function("matches", args -> key(args).matches(certificate(args).getPublicKey()));
    exports.function(
        "namesIssuer",
        args ->
            Jobs.now(() -> namesIssuer(certificate(args), args.handle(1, X509Certificate.class))));
    exports.function("isSignedBy", args -> isSignedBy(certificate(args), key(args)));
  }

  private static X509Certificate certificate(Args args) {
    return args.handle(0, X509Certificate.class);
  }

  private static AsymmetricKey key(Args args) {
    return args.handle(1, AsymmetricKey.class);
  }

  private static Object parse(byte[] file) {
    byte[] encoded =
        PemBlock.allIn(file).stream()
            .filter(block -> block.label().endsWith("CERTIFICATE"))
            .findFirst()
            .map(block -> block.text().getBytes(StandardCharsets.ISO_8859_1))
            .orElse(file);
    try {
      return CertificateFactory.getInstance("X.509")
          .generateCertificate(new ByteArrayInputStream(encoded));
    } catch (CertificateException malformed) {
      throw new NodeError(
          "ERR_OSSL_PEM_NO_START_LINE", "Not a certificate: " + malformed.getMessage());
    }
  }

  private static AsymmetricKey publicKey(Args args) {
    return AsymmetricKey.ofPublic(
        SubjectPublicKeyInfo.getInstance(certificate(args).getPublicKey().getEncoded()));
  }

  /** Whether all that a certificate says of its issuer fits this one. No signature is checked. */
  private static boolean namesIssuer(X509Certificate certificate, X509Certificate issuer)
      throws GeneralSecurityException {
    var authority = AuthorityKeyIdentifier.fromExtensions(extensions(certificate));
    var subject = SubjectKeyIdentifier.fromExtensions(extensions(issuer));
    byte[] keyId = authority == null ? null : authority.getKeyIdentifierOctets();
    BigInteger serial = authority == null ? null : authority.getAuthorityCertSerialNumber();
    return certificate.getIssuerX500Principal().equals(issuer.getSubjectX500Principal())
        && (keyId == null || subject == null || Arrays.equals(keyId, subject.getKeyIdentifier()))
        && (serial == null || serial.equals(issuer.getSerialNumber()))
        && CertificateFacts.maySignCertificates(issuer)
        && isForKeyType(certificate, issuer.getPublicKey());
  }

  private static @Nullable Extensions extensions(X509Certificate certificate)
      throws CertificateException {
    return TBSCertificate.getInstance(certificate.getTBSCertificate()).getExtensions();
  }

  private static boolean isForKeyType(X509Certificate certificate, PublicKey key)
      throws GeneralSecurityException {
    try {
      Signature.getInstance(certificate.getSigAlgName()).initVerify(key);
      return true;
    } catch (InvalidKeyException anotherType) {
      return false;
    }
  }

  private static boolean isSignedBy(X509Certificate certificate, AsymmetricKey key) {
    try {
      certificate.verify(key.publicKey());
      return true;
    } catch (GeneralSecurityException | IOException anotherKey) {
      return false;
    }
  }
}
