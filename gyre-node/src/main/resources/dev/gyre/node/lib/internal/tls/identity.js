const { codedError } = require('internal/errors');
const { altNames, isSameAddress, matchesHost } = require('internal/crypto/host-names');
const { isIP } = require('internal/net/ip');

/** Returns why the certificate is not for this host, or undefined if it is. */
function mismatch(host, { subject, subjectaltname }) {
  if (isIP(host)) {
    const addresses = altNames(subjectaltname, 'IP Address');
    if (addresses.some((address) => isSameAddress(address, host))) return undefined;
    return `IP: ${host} is not in the cert's list: ${addresses.join(', ')}`;
  }
  const listed = altNames(subjectaltname, 'DNS');
  const patterns = listed.length > 0 ? listed : [subject?.CN || []].flat();
  if (patterns.length === 0) return 'Cert does not contain a DNS name';
  if (patterns.some((pattern) => matchesHost(pattern, host))) return undefined;
  return listed.length > 0
    ? `Host: ${host}. is not in the cert's altnames: ${subjectaltname}`
    : `Host: ${host}. is not cert's CN: ${subject.CN}`;
}

function checkServerIdentity(hostname, cert) {
  const host = `${hostname}`.replace(/\.$/, '');
  const reason = mismatch(host, cert);
  if (reason === undefined) return undefined;
  const message = `Hostname/IP does not match certificate's altnames: ${reason}`;
  return codedError(Error, 'ERR_TLS_CERT_ALTNAME_INVALID', message, { reason, host, cert });
}

module.exports = { checkServerIdentity };
