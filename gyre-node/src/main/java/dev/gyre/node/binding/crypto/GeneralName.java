package dev.gyre.node.binding.crypto;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;

/**
 * A name in a certificate, as it was written. The JDK gives up on all of a certificate's names if
 * it dislikes one.
 */
public record GeneralName(Kind kind, DerValue value) {
  /** In the order of their tags in RFC 5280. */
  public enum Kind {
    OTHER,
    EMAIL,
    DNS,
    X400,
    DIRECTORY,
    EDI_PARTY,
    URI,
    ADDRESS,
    REGISTERED_ID
  }

  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "2b06010505070805", "XmppAddr",
          "2b06010505070807", "SRVName",
          "2b06010505070808", "NAIRealm",
          "2b06010505070809", "SmtpUTF8Mailbox",
          "2b060104018237140203", "UPN");

  /** With one of these unquoted, a single name could pass for several. */
  private static final Pattern AMBIGUOUS_IN_UTF8 = Pattern.compile("[,\"'\\\\\\p{Cntrl}]");

  private static final Pattern AMBIGUOUS_IN_ASCII = Pattern.compile("[,\"'\\\\[^ -~]]");

  public static GeneralName of(DerValue value) throws CertificateParsingException {
    if (value.tagNumber() >= Kind.values().length) {
      throw new CertificateParsingException("Unknown kind of name");
    }
    return new GeneralName(Kind.values()[value.tagNumber()], value);
  }

  public static List<GeneralName> alternativesOf(X509Certificate certificate)
      throws CertificateParsingException {
    DerValue extension = DerValue.ofExtension(certificate, "2.5.29.17");
    List<GeneralName> names = new ArrayList<>();
    for (DerValue value : extension == null ? List.<DerValue>of() : extension.children()) {
      names.add(of(value));
    }
    return names;
  }

  public String text() {
    return new String(value.content(), ISO_8859_1);
  }

  public X500Principal directory() throws CertificateParsingException {
    try {
      return new X500Principal(value.content());
    } catch (IllegalArgumentException malformed) {
      throw new CertificateParsingException(malformed);
    }
  }

  /** As it stands in {@code subjectAltName}. */
  public String describe() throws CertificateParsingException {
    return switch (kind) {
      case DNS -> "DNS:" + quoted(text(), AMBIGUOUS_IN_ASCII);
      case EMAIL -> "email:" + quoted(text(), AMBIGUOUS_IN_ASCII);
      case URI -> "URI:" + quoted(text(), AMBIGUOUS_IN_ASCII);
      case DIRECTORY -> "DirName:" + quoted(directory().getName(), AMBIGUOUS_IN_UTF8);
      case ADDRESS -> "IP Address:" + address();
      case REGISTERED_ID -> "Registered ID:" + registeredId();
      case OTHER -> "othername:" + otherName();
      case X400 -> "X400Name:<unsupported>";
      case EDI_PARTY -> "EdiPartyName:<unsupported>";
    };
  }

  private String address() {
    ByteBuffer bytes = ByteBuffer.wrap(value.content());
    return switch (bytes.remaining()) {
      case 4 ->
          IntStream.range(0, 4)
              .mapToObj(i -> Integer.toString(bytes.get(i) & 0xff))
              .collect(Collectors.joining("."));
      case 16 ->
          IntStream.range(0, 8)
              .mapToObj(i -> Integer.toHexString(bytes.getChar(2 * i)).toUpperCase(Locale.ROOT))
              .collect(Collectors.joining(":"));
      default -> "<invalid length=" + bytes.remaining() + ">";
    };
  }

  private String registeredId() throws CertificateParsingException {
    try {
      return ASN1ObjectIdentifier.fromContents(value.content()).getId();
    } catch (IllegalArgumentException malformed) {
      throw new CertificateParsingException(malformed);
    }
  }

  private String otherName() throws CertificateParsingException {
    String label = OTHER_NAMES.get(HexFormat.of().formatHex(value.child(0).content()));
    if (label == null) {
      return "<unsupported>";
    }
    String name = new String(value.child(1).child(0).content(), UTF_8);
    return quoted(label + ":" + name, AMBIGUOUS_IN_UTF8);
  }

  private static String quoted(String name, Pattern ambiguous) {
    Matcher found = ambiguous.matcher(name);
    if (!found.find()) {
      return name;
    }
    return '"' + found.replaceAll(match -> Matcher.quoteReplacement(escaped(match.group()))) + '"';
  }

  private static String escaped(String character) {
    return switch (character) {
      case "'" -> character;
      case "\"", "\\" -> "\\" + character;
      default -> "\\u" + HexFormat.of().toHexDigits(character.charAt(0));
    };
  }
}
