package dev.gyre.node.binding.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.engine.NodeError;
import dev.gyre.node.binding.crypto.DerValue;
import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** Picks what a TLS option wants out of PEM text, which may hold other things too. */
final class Pem {
  private Pem() {}

  static List<X509Certificate> certificates(ByteBuffer text) {
    List<X509Certificate> certificates = new ArrayList<>();
    try {
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      for (byte[] block : blocks(text, "(?:TRUSTED |X509 )?CERTIFICATE")) {
        var input = new ByteArrayInputStream(block);
        certificates.add((X509Certificate) factory.generateCertificate(input));
        if (input.available() > 0) {
          refuseLimits(DerValue.of(input.readAllBytes()));
        }
      }
    } catch (CertificateException | IllegalArgumentException malformed) {
      throw new NodeError(
          "ERR_OSSL_PEM_NO_START_LINE", "Not a certificate: " + malformed.getMessage());
    }
    return certificates;
  }

  /**
   * OpenSSL lets a certificate be followed by the only uses it has, or by uses it must not have.
   */
  private static void refuseLimits(DerValue trustSettings) throws CertificateException {
    for (DerValue setting : trustSettings.children()) {
      boolean listsUses = setting.tagNumber() == 0 || setting.tagNumber() == DerValue.SEQUENCE;
      if (listsUses) {
        throw new NodeError(
            "ERR_NOT_SUPPORTED", "A TRUSTED CERTIFICATE with trust settings is not supported");
      }
    }
  }

  static List<X509CRL> revocationLists(ByteBuffer text) {
    List<X509CRL> lists = new ArrayList<>();
    try {
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      for (byte[] block : blocks(text, "X509 CRL")) {
        lists.add((X509CRL) factory.generateCRL(new ByteArrayInputStream(block)));
      }
    } catch (GeneralSecurityException | IllegalArgumentException malformed) {
      lists.clear();
    }
    if (lists.isEmpty()) {
      throw new NodeError("ERR_CRYPTO_OPERATION_FAILED", "Failed to parse CRL");
    }
    return lists;
  }

  /** Returns 0 if there are no usable parameters, which as in Node leaves DHE off. */
  static int dhPrimeBits(ByteBuffer text) {
    try {
      List<byte[]> found = blocks(text, "DH PARAMETERS");
      return found.isEmpty()
          ? 0
          : new BigInteger(1, DerValue.of(found.get(0)).child(0).content()).bitLength();
    } catch (CertificateException | IllegalArgumentException malformed) {
      return 0;
    }
  }

  private static List<byte[]> blocks(ByteBuffer text, String label) {
    return Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
        .matcher(ISO_8859_1.decode(text.duplicate()))
        .results()
        .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
        .toList();
  }
}
