// A server hears the name that the client gave, even one that is no proper host name.
const issue = require('../../../../gyre-node/src/test/cases/tls/fixtures/issue');
const meet = require('../../../../gyre-node/src/test/cases/tls/fixtures/meet');

(async () => {
  for (const servername of ['my_host.test', 'a.test.']) {
    const own = issue(servername.replace(/\.$/, ''));
    const SNICallback = (name, done) =>
      done(null, name === servername ? require('tls').createSecureContext(own) : null);
    for (const server of [own, { SNICallback, maxVersion: 'TLSv1.2' }]) {
      console.log(await meet(server, { ca: own.cert, servername }, (socket) => [socket.servername]));
    }
  }
})();
