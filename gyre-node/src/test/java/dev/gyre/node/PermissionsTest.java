package dev.gyre.node;

import static dev.gyre.node.Embedding.codeOf;
import static dev.gyre.node.Embedding.quiet;
import static dev.gyre.node.Embedding.resultOf;
import static dev.gyre.node.Embedding.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each permission of the builder, refused and granted. */
class PermissionsTest {
  private static final String DENIED = "ERR_ACCESS_DENIED";
  private static final String FS = "const fs = require('fs');";

  @TempDir Path scratch;
  private Path root;
  private Path outside;
  private final List<HttpServer> servers = new ArrayList<>();
  private final AtomicInteger requests = new AtomicInteger();

  @BeforeEach
  void makeFolders() throws IOException {
    root = Files.createDirectory(scratch.resolve("root"));
    outside = Files.createDirectory(scratch.resolve("root-sibling"));
    Files.writeString(root.resolve("own.txt"), "own");
    Files.writeString(outside.resolve("secret.json"), "\"secret\"");
    Files.createSymbolicLink(root.resolve("out"), outside);
    Files.createSymbolicLink(root.resolve("dangling"), outside.resolve("new.txt"));
  }

  @AfterEach
  void stopServers() {
    servers.forEach(server -> server.stop(0));
  }

  /** Answers "hello", or at /away/PORT sends the client to that port. */
  private int serve() throws IOException {
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          String port = exchange.getRequestURI().getPath().replaceFirst("/(away/)?", "");
          exchange.getResponseHeaders().add("Location", "http://127.0.0.1:" + port);
          exchange.sendResponseHeaders(port.isEmpty() ? 200 : 302, 0);
          exchange.getResponseBody().write("hello".getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    servers.add(server);
    return server.getAddress().getPort();
  }

  private static String fetch(String url) {
    return "fetch('" + url + "').then((reply) => reply.text(), (error) => { throw error.cause; })";
  }

  private void assertNeeds(UnaryOperator<NodeRuntime.Builder> grant, String code, String result) {
    try (NodeRuntime node = quiet().root(root).build()) {
      assertThat(codeOf(node, code)).isEqualTo(DENIED);
    }
    try (NodeRuntime node = grant.apply(quiet().root(root)).build()) {
      assertThat(text(node, code)).isEqualTo(result);
    }
  }

  private static void assertAllDenied(NodeRuntime node, String... codes) {
    for (String code : codes) {
      assertThat(codeOf(node, FS + code)).as(code).isEqualTo(DENIED);
    }
  }

  @Test
  void reading() {
    assertNeeds(
        it -> it.allowRead(outside),
        FS + "fs.readFileSync('../root-sibling/secret.json', 'utf8')",
        "\"secret\"");
    assertNeeds(it -> it.allowRead(outside), "require('../root-sibling/secret.json')", "secret");
  }

  @Test
  void noSpellingReadsOutsideTheRoot() {
    try (NodeRuntime node = quiet().root(root).build()) {
      assertThat(text(node, FS + "fs.readFileSync('out/../root/own.txt', 'utf8')"))
          .isEqualTo("own");
      assertAllDenied(
          node,
          "fs.readFileSync('out/secret.json')",
          "fs.readFileSync(Buffer.from('out/../root-sibling/secret.json'))",
          "fs.promises.readFile('out/secret.json')",
          "fs.promises.open('out/secret.json')",
          "fs.readdirSync('out')",
          "fs.statSync('..')",
          "fs.watch('out')",
          "fs.readSync(3, Buffer.alloc(1))",
          "process.chdir('out')",
          "process.loadEnvFile('out/secret.json')",
          "import('./out/secret.json', { with: { type: 'json' } })");
    }
  }

  @Test
  void withNoRootNothingCanBeRead() {
    try (NodeRuntime node = quiet().build()) {
      assertAllDenied(
          node, "fs.readdirSync('.')", "fs.readFileSync('" + root.resolve("own.txt") + "')");
    }
  }

  @Test
  void writing() {
    assertNeeds(
        it -> it.allowWrite(root),
        FS + "fs.writeFileSync('new.txt', 'new'); fs.readFileSync('new.txt', 'utf8')",
        "new");
  }

  @Test
  void noLinkLetsAWriteOut() throws IOException {
    Files.createSymbolicLink(outside.resolve("in"), root.resolve("own.txt"));
    try (NodeRuntime node = quiet().root(root).allowWrite(root).allowRead(outside).build()) {
      assertAllDenied(
          node,
          "fs.writeFileSync('dangling', '')",
          "fs.mkdirSync('out/made')",
          "fs.unlinkSync('../root-sibling/in')",
          "fs.renameSync('own.txt', 'out/moved')",
          "fs.copyFileSync('own.txt', 'out/copied')",
          "fs.linkSync('out/secret.json', 'hard')",
          "fs.symlinkSync('/', 'soft')",
          "fs.fchmodSync(fs.openSync('out/secret.json'), 0)");
    }
    assertThat(outside.toFile().list()).containsExactlyInAnyOrder("in", "secret.json");
  }

  @Test
  void connecting() throws IOException {
    int port = serve();
    assertNeeds(
        it -> it.allowConnect("127.0.0.1", port), fetch("http://127.0.0.1:" + port), "hello");
    assertNeeds(it -> it.allowConnect("localhost"), fetch("http://localhost:" + port), "hello");
    assertThat(requests).hasValue(2);
  }

  @Test
  void anotherPortIsRefusedEvenThroughARedirect() throws IOException {
    int allowed = serve();
    int other = serve();
    try (NodeRuntime node = quiet().allowConnect("127.0.0.0/8", allowed).build()) {
      assertThat(text(node, fetch("http://127.0.0.1:" + allowed + "/away/" + allowed)))
          .isEqualTo("hello");
      assertAllDenied(
          node,
          fetch("http://127.0.0.1:" + allowed + "/away/" + other),
          "require('events').once(require('net').connect("
              + other
              + ", '::ffff:127.0.0.1'), 'connect')");
    }
    assertThat(requests).hasValue(3);
  }

  @Test
  void anAllowedNameThatLeadsToLoopbackIsRefused() throws IOException {
    int port = serve();
    try (NodeRuntime node = quiet().allowConnect("*", port).build()) {
      assertThat(
              text(node, "require('dns/promises').lookup('localhost', 4).then((it) => it.address)"))
          .isEqualTo("127.0.0.1");
      assertAllDenied(
          node,
          "require('events').once(require('net').connect({ port: "
              + port
              + ", host: 'localhost', family: 4 }), 'connect')");
    }
    assertThat(requests).hasValue(0);
  }

  @Test
  void listening() {
    assertNeeds(
        it -> it.allowListen("127.0.0.1", 0),
        "const server = require('net').createServer().listen(0);"
            + " require('events').once(server, 'listening').then(() => server.address().address)",
        "127.0.0.1");
  }

  @Test
  void datagrams() throws IOException {
    try (var socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      int port = socket.getLocalPort();
      assertNeeds(
          it -> it.allowDatagrams("127.0.0.1", port),
          "new Promise((ok, no) => require('dgram').createSocket('udp4').on('error', no)"
              + ".send('hi', "
              + port
              + ", '127.0.0.1', (error) => error ? no(error) : ok('sent')))",
          "sent");
      var packet = new DatagramPacket(new byte[8], 8);
      socket.receive(packet);
      assertThat(packet.getLength()).isEqualTo(2);
    }
  }

  @Test
  void processes() {
    assertNeeds(
        NodeRuntime.Builder::allowProcesses,
        "`${require('child_process').execSync('echo child')}`",
        "child\n");
  }

  @Test
  void closingEndsTheChildren() {
    long pid;
    try (NodeRuntime node = quiet().allowProcesses().build()) {
      pid =
          resultOf(
              node.eval("require('child_process').spawn('/bin/sleep', ['600']).pid", long.class));
      assertThat(ProcessHandle.of(pid)).isPresent();
    }
    ProcessHandle.of(pid)
        .ifPresent(child -> assertThat(resultOf(child.onExit()).isAlive()).isFalse());
  }

  @Test
  void workersWhichInheritTheRefusals() {
    assertNeeds(
        NodeRuntime.Builder::allowWorkers,
        "new Promise((heard) => new (require('worker_threads').Worker)("
            + "`require('fs').readFileSync('out/secret.json')`, { eval: true, execArgv: [] })"
            + ".on('error', (error) => heard(error.permission)))",
        "FileSystemRead");
  }

  @Test
  void systemInformation() {
    assertNeeds(
        NodeRuntime.Builder::allowSystemInfo,
        "require('os').userInfo().username",
        System.getProperty("user.name"));
  }

  @Test
  void harmlessFactsGetNeutralAnswers() {
    String code =
        "const os = require('os'); [os.cpus().length, os.availableParallelism(), os.totalmem(), os.homedir()].join()";
    try (NodeRuntime node = quiet().memoryLimit(50_000_000).build()) {
      assertThat(text(node, code)).isEqualTo("1,1,50000000,/");
    }
  }

  @Test
  void environmentVariables() {
    String code = "JSON.stringify(Object.values(process.env))";
    try (NodeRuntime refused = quiet().build();
        NodeRuntime granted = quiet().allowEnv("PATH", "GYRE_NOT_SET").env("A", "b").build()) {
      assertThat(text(refused, code)).isEqualTo("[]");
      assertThat(text(granted, code)).isEqualTo("[\"" + System.getenv("PATH") + "\",\"b\"]");
    }
  }

  @Test
  void javaClasses() {
    String code = "new (require('java:java.util.StringJoiner'))('-').add('a').add('b').length()";
    try (NodeRuntime refused = quiet().build();
        NodeRuntime granted = quiet().allowClasses(StringJoiner.class).build()) {
      assertThat(codeOf(refused, code)).isEqualTo("ERR_ACCESS_DENIED");
      assertThat(resultOf(granted.eval(code, int.class))).isEqualTo(3);
    }
  }

  @Test
  void aScriptCanAskWhatItMayDo() {
    try (NodeRuntime node = quiet().root(root).allowWorkers().build()) {
      assertThat(
              text(
                  node,
                  "const { has } = process.permission; [has('fs.read', 'own.txt'), has('fs.read', 'out'),"
                      + " has('fs.read'), has('fs', 'own.txt'), has('worker'), has('child')].join()"))
          .isEqualTo("true,false,false,false,true,false");
    }
  }
}
