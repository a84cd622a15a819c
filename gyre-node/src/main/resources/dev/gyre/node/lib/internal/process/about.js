// The members of `process` that need no system call of their own.
const { notSupported, outOfRange } = require('internal/errors');
const { validateArray, validateString } = require('internal/validators');
const native = binding('Process');

const NANOS_PER_SECOND = 1_000_000_000n;

function hrtime(since) {
  let nanos = native.nowNanos();
  if (since !== undefined) {
    validateArray(since, 'time');
    if (since.length !== 2) throw outOfRange('time', 2, since.length);
    nanos -= BigInt(since[0]) * NANOS_PER_SECOND + BigInt(since[1]);
  }
  const fraction = ((nanos % NANOS_PER_SECOND) + NANOS_PER_SECOND) % NANOS_PER_SECOND;
  return [Number((nanos - fraction) / NANOS_PER_SECOND), Number(fraction)];
}
hrtime.bigint = () => native.nowNanos();

function chdir(directory) {
  validateString(directory, 'directory');
  try {
    // The trailing "/." fails as chdir would, on a file or on a folder that may not be entered.
    require('fs').statSync(directory && `${directory}/.`);
    native.setCwd(directory);
  } catch (error) {
    if (error.syscall === undefined) throw error;
    const path = native.cwdOr('');
    const message = `${error.message.split(', ')[0]}, chdir '${path}' -> '${directory}'`;
    const { errno, code } = error;
    throw Object.assign(new Error(message), { errno, code, syscall: 'chdir', path, dest: directory });
  }
}

function getBuiltinModule(id) {
  validateString(id, 'id');
  const { isBuiltin, requireBuiltin } = require('internal/builtin-names');
  return isBuiltin(id) ? requireBuiltin(id) : undefined;
}

function callRefMethod(target, name) {
  const method = target?.[Symbol.for(`nodejs.${name}`)] ?? target?.[name];
  if (typeof method === 'function') method.call(target);
}

const refuse = (feature) => () => {
  throw notSupported(feature);
};

module.exports = {
  // Packages test these numbers, so they are those of the Node whose behaviour Gyre keeps.
  versions: {
    node: process.version.slice(1),
    uv: '1.52.1',
    v8: binding('engine.System').version,
    openssl: '3.5.0',
    modules: '137',
    napi: '10',
    java: native.javaVersion,
  },
  release: { name: 'node', lts: 'Krypton' },
  config: Object.freeze({
    target_defaults: Object.freeze({ default_configuration: 'Release' }),
    variables: Object.freeze({
      host_arch: process.arch,
      target_arch: process.arch,
      v8_enable_i18n_support: 1,
      node_use_amaro: binding('Modules').engineHasPackages(),
    }),
  }),
  features: {
    inspector: binding('engine.System').inspectorConsole !== undefined,
    debug: false,
    uv: true,
    ipv6: true,
    tls_alpn: true,
    tls_sni: true,
    tls_ocsp: false,
    tls: true,
    openssl_is_boringssl: false,
    cached_builtins: false,
    require_module: true,
    quic: false,
    get typescript() {
      return require('internal/modules/typescript').support;
    },
  },
  debugPort: 9229,
  hrtime,
  openStdin: () => process.stdin.resume(),
  chdir,
  getBuiltinModule,
  ref: (target) => callRefMethod(target, 'ref'),
  unref: (target) => callRefMethod(target, 'unref'),
  _rawDebug: (...args) => native.write(2, `${require('internal/util/inspect').format(...args)}\n`),
  binding: refuse('process.binding()'),
  dlopen: (...args) => require('internal/addons').dlopen(...args),
};
