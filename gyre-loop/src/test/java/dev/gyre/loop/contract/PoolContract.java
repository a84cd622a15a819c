package dev.gyre.loop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.AsyncFiles;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.HostNames;
import dev.gyre.loop.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Work on the pool, and name look-ups. No test asks a name server. */
abstract class PoolContract extends LoopFixture {
  private static final int POOL_THREADS = 4;

  PoolContract(BackendContract contract) {
    super(contract);
  }

  @Test
  void workRunsElsewhereAndGivesWhatItReturnedOrThrew() {
    loop.queueWork(loop::isLoopThread, (error, onLoop) -> note(onLoop));
    loop.run();
    loop.queueWork(
        () -> {
          throw new IOException("thrown");
        },
        (error, result) -> note(error.getMessage()));
    loop.run();
    assertThat(log).containsExactly("poll: false", "poll: thrown");
  }

  @Test
  void onlyWorkThatHasNotStartedCanBeCancelled() throws InterruptedException {
    CountDownLatch started = new CountDownLatch(POOL_THREADS);
    CountDownLatch gate = new CountDownLatch(1);
    List<Request> running = new ArrayList<>();
    for (int i = 0; i < POOL_THREADS; i++) {
      running.add(
          loop.queueWork(
              () -> {
                started.countDown();
                return gate.await(1, TimeUnit.MINUTES);
              },
              (error, passed) -> note(passed)));
    }
    started.await();
    assertThat(running).noneMatch(Request::cancel);
    Request work = loop.queueWork(() -> "ran", (error, result) -> note(error.getMessage()));
    assertThat(work.cancel()).isTrue();
    assertThat(work.cancel()).isFalse();
    assertThat(HostNames.lookup(loop, "localhost", noting("lookup")).cancel()).isTrue();
    assertThat(AsyncFiles.of(loop).stat(".", noting("stat")).cancel()).isTrue();
    runUntil(() -> log.size() == 3);
    assertThat(log)
        .containsExactly(
            "poll: ECANCELED: operation canceled, work",
            "poll: lookup ECANCELED",
            "poll: stat ECANCELED");
    log.clear();
    gate.countDown();
    loop.run();
    assertThat(log).hasSize(POOL_THREADS).containsOnly("poll: true");
  }

  @Test
  void anInterruptDoesNotPassToTheNextWork() {
    try (EventLoop single = EventLoop.builder().backend(backend).poolSize(1).build()) {
      single.queueWork(
          () -> {
            Thread.currentThread().interrupt();
            return "interrupted";
          },
          (error, result) -> log.add(result));
      single.queueWork(Thread::interrupted, (error, still) -> log.add("still " + still));
      single.run();
    }
    assertThat(log).containsExactly("interrupted", "still false");
  }

  @Test
  void localhostAndItsAddressFindEachOther() {
    List<InetAddress> addresses = resultOf(done -> HostNames.lookup(loop, "localhost", done));
    assertThat(addresses).isNotEmpty().allMatch(InetAddress::isLoopbackAddress);
    String name =
        resultOf(done -> HostNames.reverseLookup(loop, InetAddress.getLoopbackAddress(), done));
    assertThat(name).contains("localhost");
  }

  @Test
  void whatCannotBeAHostFailsByName() {
    for (String host : List.of("[not an address]", "")) {
      HostNames.lookup(loop, host, (error, addresses) -> note(error.code() + " " + error.path()));
      loop.run();
    }
    assertThat(log).containsExactly("poll: EAI_NONAME [not an address]", "poll: EAI_NONAME ");
  }
}
