package dev.gyre.node.binding.tls;

import dev.gyre.loop.spi.StrengthFloor;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Whom a context trusts.
 *
 * @param authorities a supplier, so that a server that asks for no certificates loads none
 * @param isChosen whether the program gave a {@code ca}
 * @param allowsPartialChain whether an authority that is no root may end a chain
 */
record Trust(
    Supplier<Authorities> authorities,
    boolean isChosen,
    boolean allowsPartialChain,
    Revocations revocations) {

  List<X509Certificate> pathFrom(List<X509Certificate> sent) {
    Authorities known = authorities.get();
    List<X509Certificate> path = known.pathFrom(sent);
    for (int i = 0; allowsPartialChain && i < path.size(); i++) {
      if (known.contains(path.get(i))) {
        return path.subList(0, i + 1);
      }
    }
    return path;
  }

  /**
   * Returns why a peer's chain cannot be trusted, or null if it can. Of several flaws Node tells
   * the one that OpenSSL finds last, so they are looked for in its order.
   */
  @Nullable Flaw judge(List<X509Certificate> sent, boolean peerIsServer, StrengthFloor floor) {
    if (sent.isEmpty()) {
      return Flaw.UNABLE_TO_GET_ISSUER_CERT;
    }
    List<X509Certificate> path = pathFrom(sent);
    PathCheck check = new PathCheck(path);
    check.note(floor.permitsKey(path.get(0).getPublicKey()) ? null : Flaw.EE_KEY_TOO_SMALL);
    check.note(flawOfEnd(path));
    check.checkRoles(peerIsServer);
    check.checkStrength(floor);
    check.note(revocations.judge(path));
    check.checkSignaturesAndDates();
    check.checkNames();
    if (check.flaw() == null && !isChosen && BundledRoots.distrusts(path, peerIsServer)) {
      return Flaw.CERT_REJECTED;
    }
    return check.flaw();
  }

  private @Nullable Flaw flawOfEnd(List<X509Certificate> path) {
    X509Certificate end = path.get(path.size() - 1);
    boolean isKnown = authorities.get().contains(end);
    if (isKnown && (allowsPartialChain || Authorities.isRoot(end))) {
      return null;
    }
    if (Authorities.isRoot(end)) {
      return path.size() == 1 ? Flaw.DEPTH_ZERO_SELF_SIGNED_CERT : Flaw.SELF_SIGNED_CERT_IN_CHAIN;
    }
    if (path.size() == 1) {
      return Flaw.UNABLE_TO_VERIFY_LEAF_SIGNATURE;
    }
    return isKnown ? Flaw.UNABLE_TO_GET_ISSUER_CERT : Flaw.UNABLE_TO_GET_ISSUER_CERT_LOCALLY;
  }
}
