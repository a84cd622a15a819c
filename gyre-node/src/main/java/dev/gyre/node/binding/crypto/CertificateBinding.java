package dev.gyre.node.binding.crypto;

import dev.gyre.node.engine.Args;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;

/** X.509 certificates. */
public final class CertificateBinding implements Binding {
  @Override
  public void define(Exports exports) {
    exports.function("parse", args -> parse(Jobs.copy(args, 0)));
    exports.function("describe", args -> Jobs.now(() -> CertificateFacts.of(certificate(args))));
    exports.function("publicKey", CertificateBinding::publicKey);
    exports.function("matches", args -> key(args).matches(certificate(args).getPublicKey()));
    exports.function("isSignedBy", args -> isSignedBy(certificate(args), key(args)));
  }

  private static X509Certificate certificate(Args args) {
    return args.handle(0, X509Certificate.class);
  }

  private static AsymmetricKey key(Args args) {
    return args.handle(1, AsymmetricKey.class);
  }

  private static Object parse(byte[] encoded) {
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

  private static boolean isSignedBy(X509Certificate certificate, AsymmetricKey key) {
    try {
      certificate.verify(key.publicKey());
      return true;
    } catch (GeneralSecurityException | IOException anotherKey) {
      return false;
    }
  }
}
