// What dns and dns/promises have in common. Queries to a name server are not supported.
const { notSupported } = require('internal/errors');
const { getDefaultResultOrder, setDefaultResultOrder } = require('internal/dns/lookup');

const RECORD_TYPES = ['', '4', '6', 'Any', 'Caa', 'Cname', 'Mx', 'Naptr', 'Ns', 'Ptr', 'Soa', 'Srv', 'Tlsa', 'Txt'];
const QUERIES = ['reverse', ...RECORD_TYPES.map((type) => `resolve${type}`)];
const ERROR_NAMES = `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED TIMEOUT
  FILE NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED`;

const refusal = (name) => () => {
  throw notSupported(`dns.${name}()`);
};

/** `asQuery` adapts a function that throws to the module's way of failing. */
function shared(asQuery) {
  const methods = Object.fromEntries([
    ...QUERIES.map((name) => [name, asQuery(refusal(name))]),
    ...['getServers', 'setServers'].map((name) => [name, refusal(name)]),
  ]);
  class Resolver {}
  Object.assign(Resolver.prototype, methods, {
    cancel: refusal('cancel'),
    setLocalAddress: refusal('setLocalAddress'),
  });
  const codes = Object.fromEntries(ERROR_NAMES.split(/\s+/).map((name) => [name, `E${name}`]));
  return { Resolver, getDefaultResultOrder, setDefaultResultOrder, ...codes, EOF: 'EOF', ...methods };
}

module.exports = { shared };
