package dev.gyre.node.binding.tls;

import dev.gyre.engine.NodeError;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Gives the JDK's failures OpenSSL's codes. It tells them apart only by their messages. */
final class TlsErrors {
  private static final String NOT_TLS = "wrong version number";
  private static final Pattern ALERT = Pattern.compile("Received fatal alert: (\\w+)");
  private static final Pattern ALERTS_OF_SSL3 =
      Pattern.compile(
          "unexpected_message|bad_record_mac|handshake_failure|illegal_parameter"
              + "|(bad|unsupported)_certificate|certificate_(revoked|expired|unknown)");
  private static final Map<String, String> REASONS =
      Map.of(
          "nrecognized (SSL message|record version)", NOT_TLS,
          "application layer protocol", "no application protocol",
          "cipher suites in common|No available authentication", "no shared cipher",
          "protocol versions|protocol \\S+ is not enabled|No appropriate protocol",
              "unsupported protocol",
          "DH ServerKeyExchange does not comply", "dh key too small",
          "No common named group", "no suitable key share",
          "No (supported|available) signature algorithm", "no shared signature algorithms",
          "Empty client certificate", "peer did not return a certificate");

  private TlsErrors() {}

  static NodeError toNodeError(SSLException failure) {
    String message = String.valueOf(failure.getMessage());
    String reason = reasonOf(message);
    String code = "ERR_SSL_" + reason.toUpperCase(Locale.ROOT).replace(' ', '_');
    return new NodeError(code, "SSL routines:" + reason + ": " + message)
        .with("library", "SSL routines")
        .with("reason", reason);
  }

  static boolean isNotTls(SSLException failure) {
    return reasonOf(String.valueOf(failure.getMessage())).equals(NOT_TLS);
  }

  private static String reasonOf(String message) {
    Matcher alert = ALERT.matcher(message);
    if (alert.find()) {
      String name = alert.group(1);
      String origin = name.equals("certificate_required") ? "tlsv13" : "tlsv1";
      return (ALERTS_OF_SSL3.matcher(name).matches() ? "ssl/tls" : origin)
          + " alert "
          + name.replace('_', ' ');
    }
    return REASONS.entrySet().stream()
        .filter(entry -> Pattern.compile(entry.getKey()).matcher(message).find())
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("protocol error");
  }
}
