// Whether a certificate is for a host, as RFC 6125 says.
const ALT_NAME = /(?:^|, )([^:]+):("(?:[^"\\]|\\.)*"|[^,]*)/g;

/** Returns the values of one kind in a subjectAltName. One that could be misread is in JSON's quotes. */
function altNames(text, kind) {
  return [...(text ?? '').matchAll(ALT_NAME)]
    .filter((match) => match[1] === kind)
    .map(([, , value]) => (value.startsWith('"') ? JSON.parse(value) : value));
}

// Only ASCII may change case: toLowerCase() alone would turn the Kelvin sign into a "k".
const labelsOf = (name) =>
  name
    .replace(/\.$/, '')
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .split('.');

/** A wildcard stands for part of the first label only, and never right under a top-level domain. */
function matchesHost(pattern, host, wildcards = true) {
  const [first, ...domain] = labelsOf(pattern);
  const [hostFirst, ...hostDomain] = labelsOf(host);
  if (/[^\x21-\x7e]/.test(pattern) || [first, ...domain].includes('')) return false;
  if (domain.join('.') !== hostDomain.join('.')) return false;
  const [prefix, suffix, ...more] = first.split('*');
  if (suffix === undefined || !wildcards || first.includes('xn--')) return first === hostFirst;
  if (more.length > 0 || domain.length < 2 || prefix.length + suffix.length > hostFirst.length) return false;
  return hostFirst.startsWith(prefix) && hostFirst.endsWith(suffix);
}

function isSameAddress(first, second) {
  const { parseIPv4, parseIPv6 } = require('internal/net/ip');
  const [one, other] = [first, second].map((text) => (parseIPv4(text) ?? parseIPv6(text))?.join());
  return one !== undefined && one === other;
}

module.exports = { altNames, isSameAddress, matchesHost };
