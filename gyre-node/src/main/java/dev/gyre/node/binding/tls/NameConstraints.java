package dev.gyre.node.binding.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.node.binding.crypto.DerValue;
import dev.gyre.node.binding.crypto.GeneralName;
import dev.gyre.node.binding.crypto.GeneralName.Kind;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.security.auth.x500.X500Principal;
import org.jspecify.annotations.Nullable;

/** The names that an authority may vouch for, as in section 4.2.1.10 of RFC 5280. */
record NameConstraints(List<Name> permitted, List<Name> excluded) {
  static final String EXTENSION = "2.5.29.30";

  private static final String COMMON_NAME = "550403";
  private static final String EMAIL_ADDRESS = "2a864886f70d010901";
  private static final Set<Kind> COMPARABLE =
      EnumSet.of(Kind.DNS, Kind.EMAIL, Kind.URI, Kind.ADDRESS, Kind.DIRECTORY);
  private static final Pattern HOST = Pattern.compile("[\\w*-]+\\.[\\w*.-]*");
  private static final Pattern URI_HOST = Pattern.compile("[^:]+://(?:[^/?#]*@)?([^:/?#]+)");

  /** Bounds the work that a peer's certificates can ask for. */
  private static final int MOST_COMPARISONS = 1 << 16;

  /** A directory name is in its canonical form, and an address has a character for each byte. */
  record Name(Kind kind, String text) {
    static Name of(GeneralName name) throws CertificateParsingException {
      return name.kind() == Kind.DIRECTORY
          ? of(name.directory())
          : new Name(name.kind(), name.text());
    }

    static Name of(X500Principal directory) {
      return new Name(Kind.DIRECTORY, directory.getName(X500Principal.CANONICAL));
    }
  }

  /** Null if the authority has none. */
  static @Nullable NameConstraints of(X509Certificate authority)
      throws CertificateParsingException {
    DerValue extension = DerValue.ofExtension(authority, EXTENSION);
    if (extension == null) {
      return null;
    }
    NameConstraints constraints = new NameConstraints(new ArrayList<>(), new ArrayList<>());
    for (DerValue subtrees : extension.children()) {
      List<Name> bases = subtrees.tagNumber() == 0 ? constraints.permitted : constraints.excluded;
      for (DerValue subtree : subtrees.children()) {
        bases.add(Name.of(GeneralName.of(subtree.child(0))));
      }
    }
    return constraints;
  }

  @Nullable Flaw judge(X509Certificate certificate, boolean isPeer)
      throws CertificateParsingException {
    List<Name> names = namesOf(certificate, isPeer);
    if ((long) names.size() * (permitted.size() + excluded.size()) > MOST_COMPARISONS) {
      throw new CertificateParsingException("Too many names");
    }
    for (Name name : names) {
      List<Name> allowing = permitted.stream().filter(base -> base.kind == name.kind).toList();
      List<Name> barring = excluded.stream().filter(base -> base.kind == name.kind).toList();
      if (!COMPARABLE.contains(name.kind) && allowing.size() + barring.size() > 0) {
        return Flaw.UNSUPPORTED_CONSTRAINT;
      }
      if (!allowing.isEmpty() && !isWithinAny(name, allowing)) {
        return Flaw.NAME_NOT_PERMITTED;
      }
      if (isWithinAny(name, barring)) {
        return Flaw.NAME_EXCLUDED;
      }
    }
    return null;
  }

  private static List<Name> namesOf(X509Certificate certificate, boolean isPeer)
      throws CertificateParsingException {
    List<Name> names = new ArrayList<>();
    for (GeneralName name : GeneralName.alternativesOf(certificate)) {
      names.add(Name.of(name));
    }
    // Without a DNS name, a client goes by the common name.
    boolean commonNameCounts = isPeer && names.stream().noneMatch(name -> name.kind == Kind.DNS);
    X500Principal subject = certificate.getSubjectX500Principal();
    if (!subject.getName().isEmpty()) {
      names.add(Name.of(subject));
    }
    for (DerValue part : DerValue.of(subject.getEncoded()).children()) {
      for (DerValue attribute : part.children()) {
        String type = HexFormat.of().formatHex(attribute.child(0).content());
        // Some string types pad each ASCII character with zeros.
        String value = new String(attribute.child(1).content(), ISO_8859_1).replace("\0", "");
        if (type.equals(EMAIL_ADDRESS)) {
          names.add(new Name(Kind.EMAIL, value));
        } else if (commonNameCounts && type.equals(COMMON_NAME) && HOST.matcher(value).matches()) {
          names.add(new Name(Kind.DNS, value));
        }
      }
    }
    return names;
  }

  private static boolean isWithinAny(Name name, List<Name> bases)
      throws CertificateParsingException {
    for (Name base : bases) {
      if (isWithin(name.kind, name.text, base.text)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isWithin(Kind kind, String name, String base)
      throws CertificateParsingException {
    return switch (kind) {
      case DNS -> base.isEmpty() || isHost(name, base) || isHost(name, "." + base);
      case EMAIL -> isMailbox(name, base);
      case URI -> isHost(hostOfUri(name), base);
      case ADDRESS -> isInNetwork(name, base);
      case DIRECTORY -> parse(name).startsWith(parse(base));
      default -> false;
    };
  }

  /** A base that starts with a dot stands for everything under it. */
  private static boolean isHost(String name, String base) {
    String host = name.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
    String wanted = base.toLowerCase(Locale.ROOT);
    return wanted.startsWith(".") ? host.endsWith(wanted) : host.equals(wanted);
  }

  private static boolean isMailbox(String name, String base) throws CertificateParsingException {
    int at = name.lastIndexOf('@');
    int baseAt = base.lastIndexOf('@');
    if (at < 0) {
      throw new CertificateParsingException("Not a mailbox");
    }
    return (baseAt <= 0 || name.substring(0, at).equals(base.substring(0, baseAt)))
        && isHost(name.substring(at + 1), base.substring(baseAt + 1));
  }

  private static String hostOfUri(String uri) throws CertificateParsingException {
    Matcher host = URI_HOST.matcher(uri);
    if (!host.lookingAt()) {
      throw new CertificateParsingException("The URI has no host");
    }
    return host.group(1);
  }

  /** A network is an address followed by its mask. */
  private static boolean isInNetwork(String address, String network) {
    int size = address.length();
    return network.length() == 2 * size
        && IntStream.range(0, size)
            .allMatch(
                i -> ((address.charAt(i) ^ network.charAt(i)) & network.charAt(size + i)) == 0);
  }

  private static LdapName parse(String directoryName) throws CertificateParsingException {
    try {
      return new LdapName(directoryName);
    } catch (InvalidNameException malformed) {
      throw new CertificateParsingException(malformed);
    }
  }
}
