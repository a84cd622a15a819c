package dev.gyre.node.binding.tls;

import dev.gyre.engine.NodeError;
import java.util.Locale;

/** Why a chain of certificates cannot be trusted, by OpenSSL's names. */
enum Flaw {
  UNABLE_TO_GET_ISSUER_CERT("unable to get issuer certificate"),
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY("unable to get local issuer certificate"),
  UNABLE_TO_VERIFY_LEAF_SIGNATURE("unable to verify the first certificate"),
  DEPTH_ZERO_SELF_SIGNED_CERT("self-signed certificate"),
  SELF_SIGNED_CERT_IN_CHAIN("self-signed certificate in certificate chain"),
  CERT_SIGNATURE_FAILURE("certificate signature failure"),
  CERT_NOT_YET_VALID("certificate is not yet valid"),
  CERT_HAS_EXPIRED("certificate has expired"),
  CERT_REJECTED("certificate rejected"),
  CERT_REVOKED("certificate revoked"),
  INVALID_PURPOSE("unsuitable certificate purpose"),
  PATH_LENGTH_EXCEEDED("path length constraint exceeded"),
  UNABLE_TO_GET_CRL("unable to get certificate CRL"),
  CRL_SIGNATURE_FAILURE("CRL signature failure"),
  CRL_NOT_YET_VALID("CRL is not yet valid"),
  CRL_HAS_EXPIRED("CRL has expired"),
  // Node has no code for these.
  EE_KEY_TOO_SMALL("EE certificate key too weak", false),
  CA_KEY_TOO_SMALL("CA certificate key too weak", false),
  CA_MD_TOO_WEAK("CA signature digest algorithm too weak", false),
  NO_CERTIFICATE_SIGNING("key usage does not include certificate signing", false),
  NO_CRL_SIGNING("key usage does not include CRL signing", false),
  INVALID_EXTENSION("invalid or inconsistent certificate extension", false),
  CRITICAL_EXTENSION("unhandled critical extension", false),
  CRITICAL_CRL_EXTENSION("unhandled critical CRL extension", false),
  NAME_NOT_PERMITTED("permitted subtree violation", false),
  NAME_EXCLUDED("excluded subtree violation", false),
  UNSUPPORTED_CONSTRAINT("unsupported name constraint type", false);

  private final String reason;
  private final boolean hasCode;

  Flaw(String reason) {
    this(reason, true);
  }

  Flaw(String reason, boolean hasCode) {
    this.reason = reason;
    this.hasCode = hasCode;
  }

  NodeError inPeer() {
    return new NodeError(hasCode ? name() : "UNSPECIFIED", reason);
  }

  NodeError inOwnChain() {
    return new NodeError("ERR_SSL_" + name(), "SSL routines::" + reason + ": see @SECLEVEL")
        .with("library", "SSL routines")
        .with("reason", name().toLowerCase(Locale.ROOT).replace('_', ' '));
  }
}
