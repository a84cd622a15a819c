package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TLS's flags and variables, and the restrictions that Gyre keeps where Node drops them. */
class TlsSettingsTest {
  private static final Path FIXTURES = Path.of("src/test/cases/tls/fixtures").toAbsolutePath();
  private static final Path CERTIFICATE =
      Path.of("src/test/cases/crypto/fixtures/certificate.pem").toAbsolutePath();

  private static Programs.Outcome run(Map<String, String> environment, String flags, String code) {
    List<String> words = new ArrayList<>(List.of("-e", code));
    words.addAll(flags.isEmpty() ? List.of() : List.of(flags.split(" ", -1)));
    return Programs.run(
        code,
        options ->
            options.flags(words).environment(environment).workingDirectory(FIXTURES.toString()));
  }

  private static String output(Map<String, String> environment, String flags, String code) {
    Programs.Outcome outcome = run(environment, flags, code);
    assertThat(outcome.stderr()).isEmpty();
    return outcome.stdout();
  }

  @Test
  void flagsSetTheDefaultsOfEveryThread() {
    String code =
        """
        const show = 'const tls = require("tls");' +
          'console.log(tls.DEFAULT_MIN_VERSION, tls.DEFAULT_MAX_VERSION, tls.DEFAULT_CIPHERS)';
        eval(show);
        new (require('worker_threads').Worker)(show, { eval: true, execArgv: [], env: {} });
        """;

    assertThat(
            output(
                Map.of("NODE_OPTIONS", "--tls-max-v1.2 --tls-cipher-list=HIGH"),
                "--tls-min-v1.1 --tls-cipher-list AESGCM",
                code))
        .isEqualTo("TLSv1.1 TLSv1.2 AESGCM\n".repeat(2));
  }

  @Test
  void flagsThatContradictEachOtherAreRefused() {
    Programs.Outcome outcome = run(Map.of(), "--tls-min-v1.3 --tls-max-v1.2", "");

    assertThat(outcome.stderr()).contains("--tls-min-v1.3 or --tls-max-v1.2, not both");
    assertThat(outcome.exit()).isEqualTo(9);
  }

  @Test
  void aScriptCannotSetOrUnsetTheExtraAuthorities() {
    String code =
        """
        const show = 'console.log(require("tls").getCACertificates("extra").length)';
        process.env.NODE_EXTRA_CA_CERTS = process.env.LATER;
        eval(show);
        new (require('worker_threads').Worker)(show, { eval: true });
        """;
    String file = CERTIFICATE.toString();

    assertThat(output(Map.of("LATER", file), "", code)).isEqualTo("0\n0\n");
    assertThat(output(Map.of("NODE_EXTRA_CA_CERTS", file, "LATER", ""), "", code))
        .isEqualTo("1\n1\n");
  }

  @Test
  void theSystemsStoreReplacesOrJoinsTheBundledOne(@TempDir Path folder) throws Exception {
    Files.copy(CERTIFICATE, folder.resolve("0123abcd.0"));
    Map<String, String> store = Map.of("SSL_CERT_FILE", "none", "SSL_CERT_DIR", folder.toString());
    String count = "const count = (type) => require('tls').getCACertificates(type).length;";

    assertThat(output(store, "--use-openssl-ca", count + "console.log(count())")).isEqualTo("1\n");
    assertThat(output(store, "--use-system-ca", count + "console.log(count() - count('bundled'))"))
        .isEqualTo("1\n");
  }

  @Test
  void noWayOfConnectingDropsARestriction() {
    String code =
        """
        const [{ once }, https, net, tls] = ['events', 'https', 'net', 'tls'].map(require);
        const [issue, meet] = [require('./issue'), require('./meet')];
        const [own, root] = [issue('a.test'), issue('root', { authority: true })];
        const [ca, member] = [own.cert, issue('member', { issuer: root })];
        const byName = (more) => (name, done) =>
          done(null, tls.createSecureContext({ ...own, ...more }));
        const check = async (label, server, client) => {
          const seen = await meet({ ...own, ...server }, { ca, ...client });
          console.log(label, seen.client.includes('hello'));
        };
        (async () => {
          const old = { maxVersion: 'TLSv1.2' };
          await check('named', { SNICallback: byName() }, old);
          await check('named version', { SNICallback: byName({ minVersion: 'TLSv1.3' }) }, old);
          const asking = { requestCert: true, SNICallback: byName({ ca: root.cert }) };
          await check('member', asking, member);
          await check('revoked', { ...asking, crl: issue.revocationList(root, [member]) }, member);
          tls.setDefaultCACertificates([root.cert]);
          await check('default ca', { requestCert: true, ca, SNICallback: byName() }, member);
          const noAes = { ciphers: 'HIGH:!TLS_AES_256_GCM_SHA384' };
          await check('excluded', noAes, { ciphers: 'TLS_AES_256_GCM_SHA384' });

          const server = https.createServer(own, (request, reply) => reply.end());
          await once(server.listen(0, '127.0.0.1'), 'listening');
          const place = { host: '127.0.0.1', port: server.address().port, servername: 'a.test' };
          const [reply] = await once(https.get({ ...place, ca }), 'response');
          await once(reply.resume(), 'close');
          const checkServerIdentity = () => new Error('not the pinned key');
          const [refusal] = await once(https.get({ ...place, ca, checkServerIdentity }), 'error');
          console.log(refusal.message);
          const byHand = new tls.TLSSocket(net.connect(place), { rejectUnauthorized: true });
          console.log((await once(byHand.end('secret'), 'error'))[0].code);
          server.close();
        })();
        """;

    assertThat(output(Map.of(), "", code).lines())
        .containsExactly(
            "named true",
            "named version false",
            "member true",
            "revoked false",
            "default ca false",
            "excluded false",
            "not the pinned key",
            "DEPTH_ZERO_SELF_SIGNED_CERT");
  }
}
