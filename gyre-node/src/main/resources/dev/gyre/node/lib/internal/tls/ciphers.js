// Cipher suites, which the JDK knows by their standard names and Node by OpenSSL's.
const { codedError } = require('internal/errors');

const KEYWORDS = { __proto__: null, ALL: '', DEFAULT: '', HIGH: '', AESGCM: 'GCM', EECDH: 'ECDHE', EDH: 'DHE' };

const isForTls13 = (standardName) => !standardName.includes('_WITH_');
const allSuites = () => binding('tls.Context').cipherSuites();

function toOpenSslName(standardName) {
  if (isForTls13(standardName)) return standardName;
  return standardName
    .replace(/^TLS_(RSA_WITH_)?|WITH_|CBC_|(?<=POLY1305)_SHA256/g, '')
    .replace('AES_', 'AES')
    .replaceAll('_', '-');
}

/** A rule is a suite's name, or words joined by "+" that must all be part of it. */
function matches(rule, standardName) {
  const name = toOpenSslName(standardName);
  if (/[-_]/.test(rule)) return rule === name;
  return !isForTls13(standardName) && rule.split('+').every((word) => hasWord(name, word));
}

function hasWord(name, word) {
  const wanted = KEYWORDS[word] ?? word;
  return name.split('-').some((part) => (/^(AES|ECDH|)$/.test(wanted) ? part.startsWith(wanted) : part === wanted));
}

/** Returns the standard names that an OpenSSL cipher list selects. TLS 1.3 keeps all of its own unless it names some. */
function selectSuites(list) {
  const suites = allSuites();
  let selected = [];
  for (const rule of list.split(/[:, ]+/).filter(Boolean)) {
    if (/^[!-]/.test(rule)) selected = selected.filter((suite) => !matches(rule.slice(1), suite));
    else selected.push(...suites.filter((suite) => matches(rule.replace(/@.*/, '') || '@', suite)));
  }
  if (selected.length === 0) throw codedError(Error, 'ERR_SSL_NO_CIPHER_MATCH', `No cipher matches '${list}'`);
  return [...new Set([...(selected.some(isForTls13) ? [] : suites.filter(isForTls13)), ...selected])];
}

const getCiphers = () =>
  allSuites()
    .map((suite) => toOpenSslName(suite).toLowerCase())
    .sort();

module.exports = { getCiphers, selectSuites, toOpenSslName };
