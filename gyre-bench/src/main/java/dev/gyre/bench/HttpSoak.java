package dev.gyre.bench;

import static java.net.http.HttpRequest.BodyPublishers.ofString;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * Holds Gyre's HTTP server, on loopback, under good and bad clients at once: {@code HttpSoak
 * MINUTES}. Prints the server's heap and descriptors each minute, and fails if a good request does,
 * or if a bad client is never thrown out.
 */
public final class HttpSoak {
  private static final int CLIENTS_OF_EACH_KIND = 4;
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration GOOD_PAUSE = Duration.ofMillis(20);
  private static final Duration BAD_PAUSE = Duration.ofMillis(200);

  private interface Visit {
    void make(RandomGenerator random) throws Exception;
  }

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final AtomicLong good = new AtomicLong();
  private final AtomicLong bad = new AtomicLong();
  private final AtomicLong failures = new AtomicLong();
  private final Process server;
  private final int port;
  private volatile boolean over;

  private HttpSoak(Process server) throws IOException {
    this.server = server;
    this.port = Integer.parseInt(server.inputReader().readLine());
  }

  public static void main(String[] args) throws Exception {
    List<String> script = Commands.script("gyre", "soak-server.js");
    Process server =
        new ProcessBuilder(script.get(0), "--expose-gc", script.get(1))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    long failures;
    try {
      failures = new HttpSoak(server).run(Integer.parseInt(args[0]));
    } finally {
      server.destroyForcibly();
    }
    System.exit(failures == 0 ? 0 : 1);
  }

  private long run(int minutes) throws Exception {
    System.out.println("| minute | good | bad | failures | heap MB | resident MB | descriptors |");
    System.out.println("|--:|--:|--:|--:|--:|--:|--:|");
    report("before");
    try (ExecutorService clients = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < CLIENTS_OF_EACH_KIND; i++) {
        long seed = i;
        clients.execute(() -> repeat(this::echo, seed, good, GOOD_PAUSE));
        for (Abuse abuse : Abuse.values()) {
          clients.execute(() -> repeat(random -> abuse(abuse, random), seed, bad, BAD_PAUSE));
        }
      }
      try {
        for (int minute = 1; minute <= minutes; minute++) {
          Thread.sleep(Duration.ofMinutes(1));
          report(String.valueOf(minute));
        }
      } finally {
        over = true;
      }
    }
    report("after");
    return failures.get();
  }

  private void repeat(Visit visit, long seed, AtomicLong count, Duration pause) {
    RandomGenerator random = new SplittableRandom(seed);
    while (!over && failures.get() < CLIENTS_OF_EACH_KIND) {
      try {
        visit.make(random);
        count.incrementAndGet();
        Thread.sleep(pause);
      } catch (Exception failure) {
        failures.incrementAndGet();
        System.err.println(failure);
      }
    }
  }

  private void echo(RandomGenerator random) throws IOException, InterruptedException {
    String body = Long.toString(random.nextLong()).repeat(random.nextInt(1000));
    if (!post("/", body).equals(body)) {
      throw new IOException("An echo differs from its request");
    }
  }

  private void abuse(Abuse abuse, RandomGenerator random) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout((int) PATIENCE.toMillis());
      try {
        abuse.commit(socket, random);
      } catch (SocketTimeoutException e) {
        throw new IOException("A " + abuse + " client was never thrown out", e);
      } catch (SocketException reset) {
        // That is one way to be thrown out.
      }
    }
  }

  private String post(String path, String body) throws IOException, InterruptedException {
    URI uri = URI.create("http://127.0.0.1:" + port + path);
    HttpRequest request =
        HttpRequest.newBuilder(uri).timeout(PATIENCE).POST(ofString(body)).build();
    return http.send(request, BodyHandlers.ofString()).body();
  }

  private void report(String when) throws IOException, InterruptedException {
    double heap = Double.parseDouble(post("/heap", "")) / (1 << 20);
    try (Stream<Path> open = Files.list(Path.of("/proc", String.valueOf(server.pid()), "fd"))) {
      System.out.printf(
          "| %s | %,d | %,d | %d | %.1f | %.0f | %d |%n",
          when,
          good.get(),
          bad.get(),
          failures.get(),
          heap,
          MemoryUse.residentMegabytes(server.pid()),
          open.count());
    }
  }
}
