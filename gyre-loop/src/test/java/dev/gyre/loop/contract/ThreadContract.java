package dev.gyre.loop.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.AsyncHandle;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopGroup;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.http.HttpExchange;
import dev.gyre.loop.http.HttpLimits;
import dev.gyre.loop.http.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Wake-ups, the pool, closing, and groups of loops. */
abstract class ThreadContract extends LoopFixture {
  ThreadContract(BackendContract contract) {
    super(contract);
  }

  @Test
  void noWakeUpIsLostWithNothingToWatch() {
    playPingPong();
  }

  @Test
  void noWakeUpIsLostWhileWatchingASocket() {
    TcpServer server = TcpServer.listen(loop, ANY_PORT, TcpSocket::close);
    server.unref();
    playPingPong();
    server.close();
  }

  /** Each thread waits for its task before it posts the next, so one lost wake-up hangs it. */
  private void playPingPong() {
    int players = 3;
    int rounds = 2_000;
    int[] served = {0};
    AsyncHandle keepAlive = loop.onWake(() -> {});
    for (int i = 0; i < players; i++) {
      new Thread(
              () -> {
                for (int round = 0; round < rounds; round++) {
                  CompletableFuture.runAsync(() -> served[0]++, loop).join();
                }
              },
              "gyre-test-player")
          .start();
    }
    runUntil(() -> served[0] == players * rounds);
    keepAlive.close();
    assertThat(loop.run(RunMode.NO_WAIT)).as("alive").isFalse();
  }

  @Test
  void aFloodOfTasksAndSendsKeepsEachThreadsOrder() {
    int tasks = 50_000;
    int[] next = new int[3];
    AtomicInteger done = new AtomicInteger();
    int[] seenDone = {0};
    AsyncHandle progress = loop.onWake(() -> seenDone[0] = done.get());
    for (int i = 0; i < next.length; i++) {
      int producer = i;
      new Thread(
              () -> {
                for (int task = 0; task < tasks; task++) {
                  int number = task;
                  loop.execute(() -> next[producer] += next[producer] == number ? 1 : 0);
                  done.incrementAndGet();
                  progress.send();
                }
              },
              "gyre-test-producer")
          .start();
    }
    runUntil(() -> seenDone[0] == next.length * tasks);
    progress.close();
    loop.run();
    assertThat(next).containsOnly(tasks);
  }

  @Test
  void aThrowWhileClosingLeavesNothingOpen() {
    loop.onWake(() -> {})
        .close(
            () -> {
              TcpServer.listen(loop, ANY_PORT, TcpSocket::close);
              throw new ArithmeticException();
            });
    assertThatThrownBy(loop::close).isInstanceOf(ArithmeticException.class);
    assertThat(loop.openHandles()).isEmpty();
  }

  @Test
  void anInterruptDoesNotMakeTheLoopSpin() {
    loop.setTimeout(Duration.ofMillis(20), () -> {});
    Thread.currentThread().interrupt();
    loop.run();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(turns).isLessThan(10);
  }

  @Test
  void aLoopKeepsItsSocketsWhenItChangesThreads() throws InterruptedException {
    Ends ends = connect();
    ByteArrayOutputStream received = collect(ends.served());
    Thread other = new Thread(() -> loop.run(RunMode.NO_WAIT));
    other.start();
    other.join();
    loop.run(RunMode.NO_WAIT);
    ends.client().write(bytes("still here"));
    ends.client().end();
    loop.run();
    assertThat(received.toString(UTF_8)).isEqualTo("still here");
  }

  @Test
  void closingReleasesHandlesCancelsWaitingWorkAndNamesRunningWork() throws InterruptedException {
    Ends ends = connect();
    ends.client().write(ByteBuffer.allocate(16 << 20), noting("write"));
    CountDownLatch started = new CountDownLatch(4);
    for (int i = 0; i < 5; i++) {
      loop.queueWork(
          () -> {
            started.countDown();
            new CountDownLatch(1).await();
            return "never";
          },
          (error, result) -> note("work " + ((SystemException) error).code()));
    }
    started.await();
    assertThat(loop.openHandles()).containsExactly(ends.client(), ends.served());
    assertThat(loop.close(Duration.ZERO)).containsExactly("work", "work", "work", "work");
    assertThat(log).containsExactly("main: write ECANCELED", "main: work ECANCELED");
  }

  @Test
  void aPatientCloseWaitsForRunningWork() throws InterruptedException {
    CountDownLatch started = new CountDownLatch(1);
    CountDownLatch closing = new CountDownLatch(1);
    loop.queueWork(
        () -> {
          started.countDown();
          closing.await();
          return "finished";
        },
        (error, result) -> note(result));
    started.await();
    loop.onWake(() -> {}).close(closing::countDown);
    assertThat(loop.close(Duration.ofMinutes(1))).isEmpty();
    assertThat(log).containsExactly("main: finished");
  }

  @Test
  void aGroupSharesItsPortAmongAllItsLoops() throws IOException {
    Set<EventLoop> serving = ConcurrentHashMap.newKeySet();
    try (LoopGroup group = LoopGroup.start(2, EventLoop.builder().backend(backend))) {
      InetSocketAddress address =
          group.listen(
              ANY_PORT,
              (member, socket) -> {
                serving.add(member);
                socket.write(bytes("!"));
                socket.end();
              });
      for (int i = 0; i < 64; i++) {
        try (Socket client = new Socket(address.getAddress(), address.getPort())) {
          assertThat(client.getInputStream().readAllBytes()).containsExactly('!');
        }
      }
      assertThat(serving).containsExactlyInAnyOrderElementsOf(group.loops());

      TcpServer unshared = TcpServer.listen(loop, ANY_PORT, TcpSocket::close);
      InetSocketAddress taken = unshared.localAddress();
      assertRefused(ErrorCode.EADDRINUSE, () -> group.listen(taken, (member, socket) -> {}));
      unshared.close();
      group.close();
      assertThatThrownBy(() -> group.listen(ANY_PORT, (member, socket) -> {}))
          .hasMessageContaining("closed group");
    }
  }

  @Test
  void aGroupDrainsOnceItsRequestsHaveBeenAnswered() throws Exception {
    CompletableFuture<HttpExchange> begun = new CompletableFuture<>();
    try (LoopGroup group = LoopGroup.start(2, EventLoop.builder().backend(backend))) {
      InetSocketAddress address =
          HttpServer.listen(group, ANY_PORT, HttpLimits.DEFAULT, begun::complete);
      try (Socket client = new Socket(address.getAddress(), address.getPort())) {
        client.getOutputStream().write(arrayOf(bytes("GET / HTTP/1.1\r\nHost: a\r\n\r\n")));
        HttpExchange exchange = begun.join();

        assertThat(group.drain(Duration.ZERO)).isFalse();
        assertThatThrownBy(() -> exchange.send("from here")).hasMessageContaining("loop's thread");
        exchange.loop().execute(() -> exchange.send("late"));
        assertThat(text(ByteBuffer.wrap(client.getInputStream().readAllBytes())))
            .endsWith("Connection: close\r\n\r\nlate");
      }
      assertThat(group.drain(Duration.ofMinutes(1))).isTrue();
      assertThatThrownBy(() -> new Socket(address.getAddress(), address.getPort()).close())
          .isInstanceOf(ConnectException.class);
    }
  }
}
