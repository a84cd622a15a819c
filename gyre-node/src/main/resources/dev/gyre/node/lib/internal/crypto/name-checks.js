// X509Certificate's checkHost() and checkEmail(). They follow OpenSSL, whose rules are not those of `tls`.
const { invalidArgValue } = require('internal/errors');
const { validateBoolean, validateObject, validateOneOf, validateString } = require('internal/validators');

const SWITCHES = { wildcards: true, partialWildcards: true, multiLabelWildcards: false, singleLabelSubdomains: false };
const LABEL = /^(?!-)[a-z0-9-]+(?<!-)$/;

// Only ASCII may change case: toLowerCase() alone would turn the Kelvin sign into a "k".
const lowerCase = (name) => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** Checks the arguments, and returns the options with their defaults. */
function readCheck(value, name, options = {}) {
  validateString(value, name);
  if (value.includes('\0')) throw invalidArgValue(name, value);
  validateObject(options, 'options');
  const { subject = 'default' } = options;
  validateOneOf(subject, 'options.subject', ['default', 'always', 'never']);
  const rules = { subject };
  for (const [option, usual] of Object.entries(SWITCHES)) {
    rules[option] = options[option] === undefined ? usual : options[option];
    validateBoolean(rules[option], `options.${option}`);
  }
  return rules;
}

/** A star may begin or end the first label, if two more follow. */
function matchesWildcard(pattern, host, { partialWildcards, multiLabelWildcards }) {
  const [first, ...domain] = pattern.split('.');
  if (!/^(\*[a-z0-9-]*|[a-z0-9-]+\*)$/.test(first) || first.startsWith('xn--')) return false;
  if (domain.length < 2 || !domain.every((label) => LABEL.test(label))) return false;
  const isWhole = first === '*';
  if (!isWhole && (!partialWildcards || host.startsWith('xn--'))) return false;
  const [prefix, suffix] = pattern.split('*');
  if (host.length < prefix.length + suffix.length || !host.startsWith(prefix) || !host.endsWith(suffix)) return false;
  const starred = host.slice(prefix.length, host.length - suffix.length);
  if (!isWhole) return /^[a-z0-9-]*$/.test(starred);
  return (multiLabelWildcards ? /^[a-z0-9.-]+$/ : /^[a-z0-9-]+$/).test(starred);
}

function isForHost(listed, name, rules) {
  const [pattern, host] = [listed, name].map(lowerCase);
  if (pattern === host) return true;
  // A leading dot asks for any name under that domain.
  if (host.length > 1 && host.startsWith('.')) {
    return pattern.endsWith(host) && !(rules.singleLabelSubdomains && pattern.slice(0, -host.length).includes('.'));
  }
  return rules.wildcards && matchesWildcard(pattern, host, rules);
}

function isSameEmail(first, second) {
  const [one, other] = [first, second].map((email) => email.replace(/@[^@]*$/, lowerCase));
  return one === other;
}

module.exports = { isForHost, isSameEmail, readCheck };
