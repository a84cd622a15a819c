package dev.gyre.node.binding.tls;

import dev.gyre.engine.NodeError;
import dev.gyre.loop.spi.StrengthFloor;
import java.util.List;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** What a handshake may agree on, in order of preference. A null list rules nothing out. */
record Restrictions(
    @Nullable List<String> versions,
    @Nullable List<CipherSuite> suites,
    @Nullable List<String> groups,
    @Nullable List<String> signatureSchemes,
    StrengthFloor floor) {

  /** What both allow, in this one's order. */
  Restrictions narrowedBy(Restrictions other) {
    return new Restrictions(
        common(versions, other.versions),
        common(suites, other.suites),
        common(groups, other.groups),
        common(signatureSchemes, other.signatureSchemes),
        new StrengthFloor(
            Math.max(floor.level(), other.floor.level()),
            Math.max(floor.smallestDhBits(), other.floor.smallestDhBits())));
  }

  private static <T> @Nullable List<T> common(@Nullable List<T> own, @Nullable List<T> other) {
    if (own == null || other == null) {
      return own == null ? other : own;
    }
    return own.stream().filter(other::contains).toList();
  }

  /** As in OpenSSL, a server offers DHE suites only if it was given a {@code dhparam}. */
  void applyToServer(SSLParameters parameters) {
    apply(parameters, floor, /* allowsDhe= */ floor.smallestDhBits() > 0);
  }

  /** A client's {@code minDHSize} judges the server's choice, and does not steer it. */
  void applyToClient(SSLParameters parameters, int smallestDhBits) {
    apply(parameters, new StrengthFloor(floor.level(), 0), /* allowsDhe= */ true);
    parameters.setAlgorithmConstraints(new StrengthFloor(floor.level(), smallestDhBits));
  }

  private void apply(SSLParameters parameters, StrengthFloor least, boolean allowsDhe) {
    parameters.setAlgorithmConstraints(least);
    if (versions != null) {
      parameters.setProtocols(versions.toArray(String[]::new));
    }
    if (suites != null) {
      parameters.setCipherSuites(
          suites.stream()
              .filter(suite -> suite.isEnabled() && suite.reaches(least))
              .filter(suite -> allowsDhe || !suite.exchange().equals("DHE"))
              .map(CipherSuite::name)
              .toArray(String[]::new));
    }
    List<String> strongGroups =
        (groups == null ? AlgorithmNames.GROUPS : groups)
            .stream().filter(group -> AlgorithmNames.groupReaches(group, least)).toList();
    if (!strongGroups.equals(AlgorithmNames.GROUPS)) {
      set(parameters, "setNamedGroups", strongGroups, "curves");
    }
    if (signatureSchemes != null) {
      set(parameters, "setSignatureSchemes", signatureSchemes, "signature algorithms");
    }
  }

  /** By reflection, because Java 17 lacks these methods. */
  private static void set(
      SSLParameters parameters, String setter, List<String> names, String what) {
    if (names.isEmpty()) {
      throw new NodeError("ERR_SSL_NO_SHARED_CIPHER", "The TLS options rule out all " + what);
    }
    try {
      SSLParameters.class
          .getMethod(setter, String[].class)
          .invoke(parameters, (Object) names.toArray(String[]::new));
    } catch (ReflectiveOperationException olderJava) {
      throw new NodeError("ERR_NOT_SUPPORTED", "Limiting TLS " + what + " needs Java 21");
    }
  }
}
