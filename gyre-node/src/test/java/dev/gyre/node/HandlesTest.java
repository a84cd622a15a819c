package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.engine.Feature;
import dev.gyre.node.runtime.NodeInstance;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** What the bindings take from a script, they give back. */
class HandlesTest {
  private static final String WORK =
      """
      const fs = require('fs'), net = require('net'), dgram = require('dgram'), zlib = require('zlib');
      const { promisify } = require('util'), { once } = require('events');
      async function work() {
        const server = net.createServer((socket) => socket.resume().end(Buffer.alloc(4 << 20))).listen(0, '127.0.0.1');
        await once(server, 'listening');
        await once(net.connect(server.address().port, '127.0.0.1').resume(), 'close');
        await once(server.close(), 'close');
        const udp = dgram.createSocket('udp4').bind(0, '127.0.0.1');
        await once(udp, 'listening');
        await once(udp.close(), 'close');
        await promisify(zlib.gzip)(await fs.promises.readFile('pom.xml'));
        await promisify(require('crypto').randomFill)(Buffer.alloc(8));
        fs.watch('pom.xml').close();
        const { port1 } = new MessageChannel();
        port1.close();
        await once(port1, 'close');
        require('vm').runInThisContext('1', { timeout: 60000 });
        await new Promise((done) => setTimeout(setImmediate, 1, done));
      }
      (async () => { for (let i = 0; i < ROUNDS; i++) await work(); })();
      """;

  private static int liveAfter(int rounds) {
    AtomicReference<NodeInstance> node = new AtomicReference<>();
    AtomicInteger live = new AtomicInteger(-1);
    Programs.Outcome outcome =
        Programs.run(
            WORK.replace("ROUNDS", String.valueOf(rounds)),
            options ->
                options
                    .onStart(node::set)
                    .onExit(code -> live.set(node.get().engine().liveHandles())));
    assertThat(outcome.stderr()).isEmpty();
    return live.get();
  }

  @Test
  void moreWorkLeavesNoMoreHandles() {
    assertThat(liveAfter(3)).isEqualTo(liveAfter(1)).isPositive();
  }

  @Test
  void oddArgumentsGiveErrorsAndNoCrash() {
    AtomicReference<NodeInstance> node = new AtomicReference<>();
    String code =
        """
        try { require('vm').compileFunction('', new Array(1)); } catch (error) { console.log(error.name); }
        const resourceLimits = { stackSizeMb: Infinity, codeRangeSizeMb: 1e12 };
        new (require('worker_threads').Worker)('console.log("ran")', { eval: true, resourceLimits });
        """;
    Programs.Outcome outcome = Programs.run(code, options -> options.onStart(node::set));
    boolean hasLimits = node.get().provider().features().contains(Feature.LIMITS);
    assertThat(outcome.stdout()).isEqualTo(hasLimits ? "TypeError\nran\n" : "TypeError\n");
  }
}
