// The text forms of IP addresses.
const OCTET = /^(?:0|[1-9]\d{0,2})$/;
const GROUP = /^[\da-f]{1,4}$/i;
const ZONE = /^[\da-z.:-]+$/i;

/** Returns the four bytes of a dotted address, or null. */
function parseIPv4(text) {
  const parts = text.split('.', 5);
  const valid = parts.length === 4 && parts.every((part) => OCTET.test(part) && part <= 255);
  return valid ? parts.map(Number) : null;
}

function parseGroups(text, mayEndDotted) {
  const parts = text === '' ? [] : text.split(':', 9);
  const dotted = mayEndDotted && parts.length > 0 ? parseIPv4(parts.at(-1)) : null;
  if (dotted !== null) parts.pop();
  if (!parts.every((part) => GROUP.test(part))) return null;
  const bytes = parts.map((part) => parseInt(part, 16)).flatMap((group) => [group >> 8, group & 0xff]);
  return bytes.concat(dotted ?? []);
}

/** Returns the sixteen bytes of an IPv6 address, without its zone, or null. */
function parseIPv6(text) {
  const [address, ...zones] = text.split('%', 3);
  if (zones.length > 1 || (zones.length === 1 && !ZONE.test(zones[0]))) return null;
  const halves = address.split('::', 3);
  if (halves.length > 2) return null;
  const head = parseGroups(halves[0], halves.length === 1);
  if (halves.length === 1) return head?.length === 16 ? head : null;
  const tail = parseGroups(halves[1], true);
  if (head === null || tail === null || head.length + tail.length > 14) return null;
  return [...head, ...new Array(16 - head.length - tail.length).fill(0), ...tail];
}

const isIPv4 = (input) => parseIPv4(`${input}`) !== null;
const isIPv6 = (input) => parseIPv6(`${input}`) !== null;

function isIP(input) {
  if (isIPv4(input)) return 4;
  return isIPv6(input) ? 6 : 0;
}

module.exports = { isIP, isIPv4, isIPv6, parseIPv4, parseIPv6 };
