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
const withoutScheme = (id) => (id.startsWith('node:') ? id.slice('node:'.length) : id);

/** Offers a module of the embedding application as if it were built in. */
function addBuiltin(id, load) {
  let loaded;
  names.add(id);
  added.set(id, () => (loaded ??= { exports: load() }).exports);
}

module.exports = {
  addBuiltin,
  builtinModules,
  isBuiltin: (id) =>
    typeof id === 'string' && (names.has(id) || (names.has(withoutScheme(id)) && !id.startsWith('node:node:'))),
  requireBuiltin: (id) => (added.get(withoutScheme(id)) ?? require)(withoutScheme(id)),
  withoutScheme,
};
