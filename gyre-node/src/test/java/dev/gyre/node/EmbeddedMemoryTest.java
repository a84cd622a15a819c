package dev.gyre.node;

import static dev.gyre.node.Embedding.failureOf;
import static dev.gyre.node.Embedding.isOnV8;
import static dev.gyre.node.Embedding.quiet;
import static dev.gyre.node.Embedding.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.spi.DescriptorReserve;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Java, V8 and native libraries hold for a script counts towards its limit. */
class EmbeddedMemoryTest {
  private static final String NAMES =
      """
      const crypto = require('crypto'), fs = require('fs'), vm = require('vm'), zlib = require('zlib');
      const { Worker, receiveMessageOnPort } = require('worker_threads');
      const all = [], text = 'x'.repeat(2 ** 20), bytes = Buffer.from(text);
      const wasm = (n) => Buffer.concat([Buffer.from('0061736d010000000081804000', 'hex'), Buffer.alloc(2 ** 20, n)]);
      """;

  @TempDir static Path root;

  private static NodeRuntime small() {
    return quiet().root(root).allowWrite(root).allowWorkers().memoryLimit(24 << 20).build();
  }

  private static CompletableFuture<String> run(NodeRuntime node, String body) {
    return node.eval(NAMES + "(async () => { " + body + " })()", String.class);
  }

  private static void assertRunsOut(String body) {
    try (NodeRuntime node = small()) {
      assertThat(failureOf(run(node, body), RuntimeEndedException.class).ranOutOfMemory()).isTrue();
    }
  }

  /** Each takes about a megabyte. The script then spins, since a check may come a little later. */
  private static void assertRunsOutByRepeating(String step) {
    assertRunsOut("for (let i = 0; ; i++) if (i < 100) { " + step + " }");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(all[0] ??= new MessageChannel()).port1.postMessage(bytes)",
        "all[0] ??= new BroadcastChannel('a'); (all[1] ??= new BroadcastChannel('a')).postMessage(bytes)",
        "const moved = new ArrayBuffer(2 ** 20); (all[0] ??= new MessageChannel()).port1.postMessage(moved, [moved])",
        "all.push(new SharedArrayBuffer(2 ** 20, { maxByteLength: 2 ** 21 }))",
        "const held = new Uint8Array(2 ** 20); fs.stat('.', () => held)",
        "const held = new Uint8Array(2 ** 20); queueMicrotask(() => held)",
        "const held = new Uint8Array(2 ** 20); Promise.resolve().then(() => held)",
        "(async (held) => { await (all[0] ??= new Promise(() => {})); return held })(new Uint8Array(2 ** 20))",
        "crypto.pbkdf2(bytes, 'salt', 1, 8, 'sha256', () => {})",
        "crypto.scrypt('word', 'salt', 2 ** 20, { N: 2, r: 1 }, () => {})",
        "(all[0] ??= crypto.createCipheriv('aes-128-gcm', Buffer.alloc(16), Buffer.alloc(12))).setAAD(bytes)",
        "all.push(require('perf_hooks').createHistogram({ figures: 5 }))",
        "for (let j = 0; j < 10; j++) all.push(zlib.createDeflate())",
        "all.push(zlib.createBrotliCompress({ params: { 1: 2 } })); await new Promise((go) => all[i].write(bytes, go))",
        "all.push(zlib.createZstdCompress()); await new Promise((go) => all[i].write(bytes, go))"
      })
  void whatIsHeldForAScriptCounts(String step) {
    assertRunsOutByRepeating(step);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "all.push(new WebAssembly.Memory({ initial: 16, maximum: 32, shared: true }))",
        "all.push(new WebAssembly.Module(wasm(i)))",
        "all.push(new Intl.Segmenter().segment(text))",
        "all.push(await WebAssembly.compile(wasm(i)))",
        "all.push((await WebAssembly.instantiate(wasm(i))).instance)",
        "for (let j = 0; j < 30; j++) all.push(new Intl.DateTimeFormat('en', { dateStyle: 'full' }))"
      })
  void whatV8HoldsOutsideItsHeapCounts(String step) {
    assumeTrue(isOnV8());
    assertRunsOutByRepeating(step);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "crypto.scryptSync('word', 'salt', 8, { N: 2 ** 15, maxmem: 2 ** 30 })",
        "crypto.createHash('shake128', { outputLength: 2 ** 25 })",
        "fs.writeFileSync('long', ''); fs.truncateSync('long', 2 ** 25); fs.readFileSync('long', 'utf8')",
        "fs.writeFileSync('long.js', ''); fs.truncateSync('long.js', 2 ** 25); require('./long.js')",
        "await new Promise((go) => zlib.createZstdCompress({ params: { 100: 19 } }).write('x', go))"
      })
  void oneRequestForMoreThanTheLimitIsNotServed(String body) {
    assertRunsOut(body);
  }

  /** Had the pages been given, the script would have filled them and said so. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "new SharedArrayBuffer(2 ** 26, { maxByteLength: 2 ** 27 })",
        "vm.runInNewContext('new SharedArrayBuffer(2 ** 26, { maxByteLength: 2 ** 27 })')",
        "new SharedArrayBuffer(8, { maxByteLength: 2 ** 27 }).grow(2 ** 26)",
        "new ArrayBuffer(8, { maxByteLength: 2 ** 27 }).resize(2 ** 26)",
        "new WebAssembly.Memory({ initial: 1, maximum: 2000, shared: true }).grow(1000)",
        "'x'.repeat(2 ** 28).indexOf('y')"
      })
  void v8GivesNoPagesFarPastTheLimit(String allocation) {
    assumeTrue(isOnV8());
    assertRunsOut(allocation + "; return 'served'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const { port1, port2 } = (all[0] ??= new MessageChannel()); port1.postMessage(bytes); receiveMessageOnPort(port2)",
        "const { port1, port2 } = new MessageChannel(); port1.postMessage(bytes); port2.close()",
        "await new Promise((go) => crypto.pbkdf2(bytes, 'salt', 1, 8, 'sha256', go))",
        "crypto.createHmac('sha256', bytes)",
        "for (let j = 0; j < 10; j++) zlib.createDeflate(); await new Promise(setImmediate)",
        "zlib.zstdDecompressSync(zlib.zstdCompressSync('short', { params: { 100: 19 } }))",
        "new Intl.Segmenter().segment(text)",
        "new SharedArrayBuffer(2 ** 20, { maxByteLength: 2 ** 21 })"
      })
  void whatIsOverOrDroppedStopsCounting(String step) {
    try (NodeRuntime node = small()) {
      String body = "for (let i = 0; i < 40; i++) { " + step + " } return 'done'";
      assertThat(resultOf(run(node, body))).isEqualTo("done");
    }
  }

  @Test
  void weighingWebAssemblyLeavesItsConstructorAsItWas() {
    assumeTrue(isOnV8());
    try (NodeRuntime node = small()) {
      String body =
          """
          class Own extends WebAssembly.Module { field = 1 }
          const own = new Own(wasm(0));
          const nameOf = (act) => { try { act() } catch (error) { return error.name } };
          return [
            own instanceof Own, own.field, WebAssembly.Module.exports(own).length,
            nameOf(() => new WebAssembly.Module(bytes)), nameOf(() => WebAssembly.Module(wasm(0))),
            await WebAssembly.compile(bytes).catch((error) => error.name),
          ].join()
          """;
      assertThat(resultOf(run(node, body)))
          .isEqualTo("true,1,0,CompileError,TypeError,CompileError");
    }
  }

  @Test
  void aWorkersOwnHeapLimitEndsOnlyThatWorker() {
    assumeTrue(isOnV8());
    try (NodeRuntime node = small()) {
      String body =
          """
          const worker = new Worker('globalThis.held = new Array(1.5e6).fill(0.5); for (;;) [{}].map(String)',
            { eval: true, resourceLimits: { maxOldGenerationSizeMb: 8 } });
          return new Promise((done) => worker.on('error', (error) => done(error.code)))
          """;
      assertThat(resultOf(run(node, body))).isEqualTo("ERR_WORKER_OUT_OF_MEMORY");
    }
  }

  @Test
  void theNumberOfWorkersIsBounded() {
    int most = Math.max(16, 2 * Runtime.getRuntime().availableProcessors());
    assumeTrue(isOnV8() && most == 16);
    try (NodeRuntime node = small()) {
      String body =
          """
          const start = () => new Worker('setInterval(() => {}, 1e6)', { eval: true });
          try { while (all.length < 20) all.push(start()) } catch (error) { all.code = error.code }
          await all[0].terminate();
          return [all.length, all.code, start().threadId].join()
          """;
      assertThat(resultOf(run(node, body))).isEqualTo("16,ERR_WORKER_INIT_FAILED,17");
    }
  }

  @Test
  void aScriptGetsOnlyAShareOfTheDescriptors() {
    long share = DescriptorReserve.limitOfProcess() / 8;
    assumeTrue(isOnV8() && share < 200_000);
    try (NodeRuntime node = quiet().root(root).memoryLimit(256 << 20).build()) {
      String body =
          """
          const open = () => new Promise((done) => fs.open('.', (error) => done(error?.code ?? 'opened')));
          for (let i = 0; i < 9; i++) await new Promise((done) => fs.open('absent', done));
          try { for (;;) all.push(fs.openSync('.')) } catch (error) { all.code = error.code }
          fs.closeSync(all[0]);
          return [all.length, all.code, ...(await Promise.all([open(), open()]))].join()
          """;
      assertThat(resultOf(run(node, body))).isEqualTo(share + ",EMFILE,opened,EMFILE");
    }
  }
}
