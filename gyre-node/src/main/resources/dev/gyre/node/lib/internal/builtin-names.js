const builtinModules = (
  '_stream_duplex _stream_passthrough _stream_readable _stream_transform _stream_writable ' +
  '_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server assert assert/strict async_hooks ' +
  'buffer child_process cluster console constants crypto dgram diagnostics_channel dns dns/promises domain events fs ' +
  'fs/promises http http2 https inspector inspector/promises module net os path path/posix path/win32 perf_hooks ' +
  'process punycode querystring readline readline/promises repl stream stream/consumers stream/promises stream/web ' +
  'string_decoder sys timers timers/promises tls trace_events tty url util util/types v8 vm wasi worker_threads zlib ' +
  'node:test node:test/reporters'
).split(' ');

const names = new Set(builtinModules);
const added = new Map();
const schemes = new Map();
const withoutScheme = (id) => (id.startsWith('node:') ? id.slice('node:'.length) : id);

/** Offers a module of the embedding application as if it were built in. */
function addBuiltin(id, load) {
  let loaded;
  names.add(id);
  added.set(id, () => (loaded ??= { exports: load() }).exports);
}

/** Has every other id that starts so load through `load`. */
function addScheme(scheme, load) {
  schemes.set(scheme, load);
}

const loaderOfScheme = (name) => (schemes.size === 0 ? undefined : schemes.get(name.slice(0, name.indexOf(':') + 1)));

function isBuiltin(id) {
  if (typeof id !== 'string' || id.startsWith('node:node:')) return false;
  return names.has(id) || names.has(withoutScheme(id)) || loaderOfScheme(withoutScheme(id)) !== undefined;
}

function requireBuiltin(id) {
  const name = withoutScheme(id);
  return (added.get(name) ?? loaderOfScheme(name) ?? require)(name);
}

module.exports = { addBuiltin, addScheme, builtinModules, isBuiltin, requireBuiltin, withoutScheme };
