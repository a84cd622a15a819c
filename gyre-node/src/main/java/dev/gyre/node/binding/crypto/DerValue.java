package dev.gyre.node.binding.crypto;

import java.math.BigInteger;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Extension;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Opens the parts of a certificate that the JDK hides or misreads. Every TLS client needs them, and
 * would otherwise wait for Bouncy Castle to load.
 */
public final class DerValue {
  public static final int SEQUENCE = 16;

  private final int tag;
  private final byte[] content;

  private DerValue(int tag, byte[] content) {
    this.tag = tag;
    this.content = content;
  }

  /** Null if there is no such extension. */
  public static @Nullable DerValue ofExtension(X509Extension holder, String identifier)
      throws CertificateParsingException {
    byte[] wrapped = holder.getExtensionValue(identifier);
    return wrapped == null ? null : of(wrapped).child(0);
  }

  public static DerValue of(byte[] encoded) throws CertificateParsingException {
    return new DerValue(0, encoded).child(0);
  }

  /** The tag without its class, such as 2 for {@code [2]}. */
  public int tagNumber() {
    return tag & 0x1f;
  }

  public byte[] content() {
    return content.clone();
  }

  public DerValue child(int index) throws CertificateParsingException {
    List<DerValue> children = children();
    require(index < children.size());
    return children.get(index);
  }

  public List<DerValue> children() throws CertificateParsingException {
    List<DerValue> children = new ArrayList<>();
    int at = 0;
    while (at < content.length) {
      require(at + 2 <= content.length);
      int childTag = content[at++] & 0xff;
      int length = content[at++] & 0xff;
      if (length >= 0x80) {
        int digits = length - 0x80;
        require(digits >= 1 && digits <= 3 && at + digits <= content.length);
        length = new BigInteger(1, content, at, digits).intValue();
        at += digits;
      }
      require(at + length <= content.length);
      children.add(new DerValue(childTag, Arrays.copyOfRange(content, at, at + length)));
      at += length;
    }
    return children;
  }

  private static void require(boolean isWellFormed) throws CertificateParsingException {
    if (!isWellFormed) {
      throw new CertificateParsingException("Malformed DER");
    }
  }
}
