// `url.resolve`. It is RFC 3986's algorithm, except that either side may be relative, and that in a protocol
// without `//`, such as `mailto:`, the host counts as the first segment of the path.
const segmentsOf = (pathname) => (pathname ? pathname.split('/') : []);
const isRooted = (url) => url.pathname?.[0] === '/';

function copy(target, source, ...fields) {
  for (const field of fields) target[field] = source[field];
}

function withPath(url) {
  if (url.pathname !== null || url.search !== null) url.path = `${url.pathname || ''}${url.search || ''}`;
  return url;
}

function setHost(url, text) {
  const [first, second] = text.indexOf('@') > 0 ? text.split('@') : [undefined, text];
  if (first !== undefined) url.auth = first;
  url.host = url.hostname = second;
}

/** The reference names another protocol, so nothing of the base is left. */
function switchProtocol(url, reference, isSlashed) {
  if (!isSlashed(reference.protocol)) return Object.assign(url, reference);
  copy(url, reference, 'protocol', 'pathname', 'search', 'query', 'auth', 'port');
  let { host } = reference;
  if (!host && reference.protocol !== 'file:') {
    const [, first, rest] = /^\/*([^/]*)(.*)$/s.exec(reference.pathname || '');
    host = first;
    url.pathname = rest.replace(/^\/?\/?/, '/');
  }
  url.host = host || '';
  url.hostname = reference.hostname || host;
  url.slashes ||= reference.slashes;
  return url.pathname || url.search ? withPath(url) : url;
}

/** Applies `.` and `..`, which may be left leading a path that has no root. */
function withoutDots(segments, mayClimb) {
  const kept = [];
  for (const segment of segments) {
    if (segment === '.') continue;
    if (segment !== '..') kept.push(segment);
    else if (kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (mayClimb) kept.push(segment);
  }
  return kept;
}

function leadWith(segments, host) {
  if (host) segments.splice(0, segments[0] === '' ? 1 : 0, host);
}

function mergePaths(url, reference, hostIsSegment) {
  const replacesPath = Boolean(reference.host) || isRooted(reference);
  let rooted = replacesPath || isRooted(url) || Boolean(url.host && reference.pathname);
  const mayClimb = !rooted;
  let segments = segmentsOf(url.pathname);
  const added = segmentsOf(reference.pathname);
  let { host, hostname } = reference;
  if (hostIsSegment) {
    leadWith(segments, url.host);
    Object.assign(url, { host: '', hostname: '', port: null });
    if (reference.protocol) {
      if (host) url.auth = null;
      leadWith(added, host);
      host = hostname = null;
    }
    rooted &&= added[0] === '' || segments[0] === '';
  }

  if (replacesPath) {
    if (host != null) Object.assign(url, { host, port: reference.port, auth: host === url.host ? url.auth : null });
    if (hostname != null) Object.assign(url, { hostname, auth: hostname === url.hostname ? url.auth : null });
    segments = added;
  } else if (added.length > 0) {
    segments = [...segments.slice(0, -1), ...added];
  } else if (reference.search != null) {
    if (hostIsSegment) setHost(url, segments[0] ?? '');
    copy(url, reference, 'search', 'query');
    return withPath(url);
  }
  if (replacesPath || added.length > 0) copy(url, reference, 'search', 'query');
  if (segments.length === 0) return Object.assign(url, { pathname: null, path: url.search ? `/${url.search}` : null });

  const last = segments.at(-1);
  const endsInFolder = last === '' || (/^\.\.?$/.test(last) && Boolean(url.host || host || segments.length > 1));
  segments = withoutDots(segments, mayClimb);
  if (rooted && segments[0] !== '') segments.unshift('');
  if (endsInFolder && !segments.join('/').endsWith('/')) segments.push('');
  const startsAtRoot = segments[0] === '';
  if (hostIsSegment) setHost(url, startsAtRoot ? '' : (segments.shift() ?? ''));
  if (!startsAtRoot && url.host && segments.length > 0) segments.unshift('');

  Object.assign(url, { pathname: segments.length > 0 ? segments.join('/') : null, path: null });
  url.auth = reference.auth || url.auth;
  url.slashes ||= reference.slashes;
  return withPath(url);
}

/** Turns `url`, a copy of the base, into the target of `reference`, but for its `href`. */
function resolveInto(url, reference, isSlashed) {
  url.hash = reference.hash;
  if (reference.href === '') return url;
  if (reference.slashes && !reference.protocol) {
    Object.assign(url, reference, { protocol: url.protocol });
    if (isSlashed(url.protocol) && url.hostname && !url.pathname) url.path = url.pathname = '/';
    return url;
  }
  if (reference.protocol && reference.protocol !== url.protocol) return switchProtocol(url, reference, isSlashed);
  return mergePaths(url, reference, Boolean(url.protocol) && !isSlashed(url.protocol));
}

module.exports = { resolveInto };
