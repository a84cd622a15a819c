package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.Programs.Outcome;
import dev.gyre.node.runtime.AddressBook;
import dev.gyre.node.runtime.Policy;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the network modules do that a recording from Node cannot show. */
class NetworkTest {
  @Test
  void everyWayOntoTheNetworkAsksThePolicy() {
    Outcome outcome =
        Programs.run(
            """
            const { once } = require('events');
            const net = require('net');
            const refusal = async (emitter) => (await once(emitter, 'error'))[0].code;
            (async () => {
              console.log(await refusal(net.connect(9, '127.0.0.1')));
              console.log(await refusal(net.connect(9, 'localhost')));
              console.log(await refusal(net.connect('absent.sock')));
              console.log(await refusal(require('tls').connect(9, '127.0.0.1')));
              console.log(await refusal(net.createServer().listen(0, '127.0.0.1')));
              console.log(await refusal(net.createServer().listen('absent/server.sock')));
              console.log(await refusal(net.createServer().listen({ fd: 9999 })));
              console.log(await refusal(require('dgram').createSocket('udp4').bind(0, '127.0.0.1')));
              await require('dns/promises').lookupService('127.0.0.1', 9).catch((e) => console.log(e.code));
              try { new net.Socket({ fd: 9999 }); } catch (error) { console.log(error.code); }
            })();
            """,
            options -> options.environment(Map.of()).policy((permission, resource) -> false));

    assertThat(outcome).isEqualTo(new Outcome("ERR_ACCESS_DENIED\n".repeat(10), "", 0));
  }

  @Test
  void thePolicyHearsOfOwnServersAndIsAskedAboutNumbersNotNames() {
    List<String> heard = new CopyOnWriteArrayList<>();
    Policy recording =
        new Policy() {
          @Override
          public boolean allows(Permission permission, String resource) {
            if (permission == Permission.CONNECT || permission == Permission.LISTEN) {
              heard.add(permission + " " + resource);
            }
            return true;
          }

          @Override
          public AddressBook addresses() {
            return new AddressBook() {
              @Override
              public void serverChanged(InetSocketAddress address, boolean listening) {
                heard.add(listening + " " + address.getPort());
              }
            };
          }
        };
    Outcome outcome =
        Programs.run(
            """
            const net = require('net');
            const lookup = (name, options, done) => done(null, [{ address: '127.0.0.1', family: 4 }]);
            const server = net.createServer((peer) => { peer.end(); server.close(); });
            server.listen(0, '127.0.0.1', () => {
              console.log(`${server.address().port}`);
              net.connect({ host: 'any.test', port: server.address().port, lookup }).resume();
            });
            """,
            options -> options.policy(recording));

    String port = outcome.stdout().strip();
    assertThat(heard)
        .containsExactly(
            "LISTEN 127.0.0.1:0", "true " + port, "CONNECT 127.0.0.1:" + port, "false " + port);
  }

  @Test
  void connectingFromAChosenPortNeedsTheRightToListen() {
    Outcome outcome =
        Programs.run(
            "require('net').connect({ host: '127.0.0.1', port: 9, localPort: 9 })",
            options ->
                options.policy((permission, resource) -> permission != Policy.Permission.LISTEN));

    assertThat(outcome.stderr()).contains("ERR_ACCESS_DENIED");
  }

  @Test
  void queriesToANameServerAreNotSupported() {
    Outcome outcome = Programs.run("require('dns').resolve4('localhost', () => {})");

    assertThat(outcome.stderr()).contains("dns.resolve4() is not supported");
  }

  @Test
  void aServerTakesItsKeyFromAPfxArchive(@TempDir Path folder) throws Exception {
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=from a pfx",
                "-keystore",
                folder.resolve("server.pfx").toString(),
                "-storepass",
                "password")
            .start();
    assertThat(keytool.waitFor()).isZero();

    Outcome outcome =
        Programs.run(
            """
            const tls = require('tls');
            const pfx = require('fs').readFileSync('server.pfx');
            try { tls.createSecureContext({ pfx, passphrase: 'wrong' }); } catch (e) { console.log(e.code); }
            const server = tls.createServer({ pfx, passphrase: 'password' }, (peer) => peer.end());
            server.listen(0, '127.0.0.1', () => {
              const { address, port } = server.address();
              const client = tls.connect(port, address, { rejectUnauthorized: false }, () => {
                console.log(client.getPeerCertificate().subject.CN);
                server.close();
              }).resume();
            });
            """,
            options -> options.workingDirectory(folder.toString()));

    assertThat(outcome).isEqualTo(new Outcome("ERR_CRYPTO_OPERATION_FAILED\nfrom a pfx\n", "", 0));
  }
}
