package dev.gyre.node;

import static dev.gyre.node.ExternalPrograms.assumeOnPath;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Policy;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gyre's servers and clients against other people's, on loopback. */
@Timeout(180)
class HttpInteropTest {
  private static final Path SERVER = Path.of("src/test/interop/server.js").toAbsolutePath();
  private static final Path CLIENT = Path.of("src/test/interop/client.js").toAbsolutePath();
  private static final String CONVERSATION =
      """
      你好 on a new connection
      你好 on a kept connection
      echoed true
      body 4
      upgraded
      unpacked
      """;

  @TempDir Path folder;

  private final List<Runnable> stoppers = new ArrayList<>();

  @AfterEach
  void stopWhatWasStarted() {
    stoppers.forEach(Runnable::run);
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "https"})
  void curlTalksToGyre(String scheme) throws Exception {
    assumeOnPath("curl");
    String origin = serveOnGyre(scheme);
    String upload = "0123456789".repeat(200_000);
    Path file = Files.writeString(folder.resolve("upload"), upload);

    assertThat(curl(origin + "/hello", origin + "/hello"))
        .isEqualTo("你好 on a new connection\n你好 on a kept connection\n");
    assertThat(curl("--location", "--compressed", origin + "/moved")).isEqualTo("unpacked\n");
    assertThat(curl("--raw", origin + "/trailers")).isEqualTo("4\r\nbody\r\n0\r\nsum: 4\r\n\r\n");
    assertThat(curl("--http1.0", "--no-alpn", origin + "/trailers")).isEqualTo("body");
    assertThat(curl("-H", "Transfer-Encoding: chunked", "-T", file.toString(), origin + "/echo"))
        .isEqualTo(upload);
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "https"})
  void nodeTalksToGyre(String scheme) throws Exception {
    assumeNodeWithFetch();
    String origin = serveOnGyre(scheme);

    assertThat(outputOf("node", CLIENT.toString(), origin, certificate())).isEqualTo(CONVERSATION);
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "https"})
  void gyreTalksToNode(String scheme) throws Exception {
    assumeNodeWithFetch();
    Process server = start(new ProcessBuilder("node", SERVER.toString(), scheme, certificate()));
    String origin = scheme + "://127.0.0.1:" + server.inputReader(UTF_8).readLine();

    Programs.Outcome outcome =
        Programs.run(
            CLIENT,
            options ->
                options
                    .arguments(List.of(CLIENT.toString(), origin, certificate()))
                    .environment(trust()));

    assertThat(outcome).isEqualTo(new Programs.Outcome(CONVERSATION, "", 0));
  }

  private String serveOnGyre(String scheme) {
    CompletableFuture<String> firstOutput = new CompletableFuture<>();
    NodeInstance server =
        new NodeInstance(
            new NodeOptions()
                .arguments(List.of(SERVER.toString(), scheme, certificate()))
                .policy(Policy.ALLOW_ALL)
                .stdio((fd, bytes) -> firstOutput.complete(UTF_8.decode(bytes).toString())));
    stoppers.add(() -> server.terminate(1));
    String port =
        server
            .start()
            .thenApply(exit -> "exit " + exit)
            .applyToEither(firstOutput, String::strip)
            .join();
    assertThat(port).containsOnlyDigits();
    return scheme + "://127.0.0.1:" + port;
  }

  private String certificate() {
    return folder.resolve("certificate.pem").toString();
  }

  private Map<String, String> trust() {
    return new File(certificate()).length() == 0
        ? Map.of()
        : Map.of("NODE_EXTRA_CA_CERTS", certificate());
  }

  private String curl(String... arguments) throws Exception {
    Stream<String> common =
        Stream.of(
            "curl",
            "--disable",
            "--silent",
            "--show-error",
            "--noproxy",
            "*",
            "--cacert",
            certificate());
    return outputOf(Stream.concat(common, Stream.of(arguments)).toArray(String[]::new));
  }

  private String outputOf(String... command) throws Exception {
    Path output = folder.resolve("output");
    Process process = start(new ProcessBuilder(command).redirectOutput(output.toFile()));
    assertThat(process.waitFor(120, SECONDS)).as("%s ended", command[0]).isTrue();
    assertThat(process.exitValue())
        .as("exit code; stderr: %s", Files.readString(errors()))
        .isZero();
    return Files.readString(output);
  }

  private Process start(ProcessBuilder builder) throws IOException {
    builder.environment().putAll(trust());
    Process process = builder.redirectError(errors().toFile()).start();
    stoppers.add(process::destroyForcibly);
    return process;
  }

  private Path errors() {
    return folder.resolve("errors");
  }

  private void assumeNodeWithFetch() throws Exception {
    assumeOnPath("node");
    assumeTrue(
        outputOf("node", "-p", "typeof fetch").strip().equals("function"),
        "The node on PATH is older than Node 18");
  }
}
