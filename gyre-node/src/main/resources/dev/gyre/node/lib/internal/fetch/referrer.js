// How much of a request's referrer may be told to the server (the Referrer Policy standard).
const LONGEST_REFERRER = 4096;

const POLICIES = `no-referrer no-referrer-when-downgrade same-origin origin strict-origin origin-when-cross-origin
  strict-origin-when-cross-origin unsafe-url`.split(/\s+/);

const isTrustworthy = ({ protocol, hostname }) =>
  protocol === 'https:' || /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost\.?)$/.test(hostname);

/** The empty string if nothing may be. */
function referrerFor({ referrer, referrerPolicy, url }) {
  if (!/^https?:/.test(referrer) || referrerPolicy === 'no-referrer') return '';
  const source = new (require('url').URL)(referrer);
  const policy = referrerPolicy || 'strict-origin-when-cross-origin';
  const isSameOrigin = source.origin === url.origin;
  const isDowngrade = isTrustworthy(source) && !isTrustworthy(url);
  if ((policy === 'same-origin' && !isSameOrigin) || (isDowngrade && /^strict|downgrade$/.test(policy))) return '';
  const originOnly = policy.endsWith('cross-origin') ? !isSameOrigin : /^(strict-)?origin$/.test(policy);
  const whole = source.origin + source.pathname + source.search;
  return originOnly || whole.length > LONGEST_REFERRER ? `${source.origin}/` : whole;
}

/** The last known policy that a response's headers name. */
function policyIn(headers) {
  const names = headers.get('referrer-policy')?.split(',') ?? [];
  return names.map((name) => name.trim()).findLast((name) => POLICIES.includes(name));
}

module.exports = { POLICIES, policyIn, referrerFor };
