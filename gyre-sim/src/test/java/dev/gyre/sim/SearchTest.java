package dev.gyre.sim;

import static dev.gyre.sim.Programs.request;
import static dev.gyre.sim.Programs.search;
import static dev.gyre.sim.Programs.stat;
import static dev.gyre.sim.Programs.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Profile;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.DirectoryOperation.MakeDirectory;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.sim.Programs.Logged;
import dev.gyre.sim.Programs.Program;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Limits;
import dev.gyre.sim.internal.search.Search;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchTest {
  private static final Settings USUAL = Settings.of(Profile.NODE24);

  @TempDir Path folder;

  private static Program stats(int count) {
    return (loop, log) ->
        IntStream.rangeClosed(1, count).forEach(n -> stat(loop, () -> log.add("" + n)));
  }

  private static Program sending(Consumer<TcpSocket> send) {
    return (loop, log) -> {
      TcpServer server =
          TcpServer.listen(loop, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), send);
      TcpSocket client = TcpSocket.create(loop).connect(server.localAddress(), (error, none) -> {});
      Runnable close = () -> loop.openHandles().forEach(Handle::close);
      client.onError(
          error -> {
            log.add(error.code().name());
            close.run();
          });
      client.read(data -> log.add(UTF_8.decode(data).toString()), close);
    };
  }

  private static void sendAbc(TcpSocket socket) {
    socket.write(UTF_8.encode("abc"));
    socket.close();
  }

  @Test
  void threeRequestsFinishInEveryOrder() {
    Findings<Logged> findings = search(stats(3));

    assertThat(texts(findings))
        .startsWith("1 2 3")
        .containsExactlyInAnyOrder("1 2 3", "1 3 2", "2 1 3", "2 3 1", "3 1 2", "3 2 1");
    assertThat(findings.gaps()).isEmpty();
  }

  @Test
  void aFifthRequestNeedsOneOfTheFourThreads() {
    Program firstTwoOfFive =
        (loop, log) ->
            IntStream.rangeClosed(1, 5)
                .forEach(n -> stat(loop, () -> log.add(log.size() < 2 && n == 5 ? "5" : "-")));

    assertThat(texts(search(firstTwoOfFive))).containsExactly("- - - - -", "- 5 - - -");
  }

  @Test
  void takingEffectAndBeingReportedAreChosenApart() {
    Program twoMakers =
        (loop, log) -> {
          request(loop, new MakeDirectory(folder + "/d", 0777), result -> log.add("a=" + result));
          request(loop, new MakeDirectory(folder + "/d", 0777), result -> log.add("b=" + result));
        };

    assertThat(texts(search(twoMakers)))
        .containsExactlyInAnyOrder(
            "a=ok b=EEXIST", "b=EEXIST a=ok", "b=ok a=EEXIST", "a=EEXIST b=ok");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void requestsOnDifferentFilesAreNotToldApartByTheirEffects() {
    IntFunction<Program> making =
        second ->
            (loop, log) -> {
              request(loop, new MakeDirectory(folder + "/1", 0777), result -> {});
              request(loop, new MakeDirectory(folder + "/" + second, 0777), result -> {});
            };

    assertThat(search(making.apply(2)).runs())
        .isEqualTo(search(stats(2)).runs())
        .isLessThan(search(making.apply(1)).runs());
  }

  @Test
  void nothingIsLaterThanTheLongestDelay() {
    Program statAndTimer =
        (loop, log) -> {
          stat(loop, () -> log.add("stat"));
          loop.setTimeout(ofMillis(100), () -> log.add("timer"));
        };
    Limits limits = new Limits(100, 100, 0, 1);

    assertThat(texts(search(new Settings(Profile.NODE24, 0, 99, false), limits, statAndTimer)))
        .containsExactly("stat timer");
    assertThat(texts(search(new Settings(Profile.NODE24, 0, 100, false), limits, statAndTimer)))
        .containsExactly("stat timer", "timer stat");
  }

  @Test
  void aLateLoopRunsTwoDeadlinesInOnePhaseButNeverTheLaterFirst() {
    Program timers =
        (loop, log) -> {
          loop.setTimeout(ofMillis(10), () -> loop.setImmediate(() -> log.add("immediate")));
          loop.setTimeout(ofMillis(50), () -> log.add("50"));
          loop.setTimeout(ofMillis(60), () -> log.add("60"));
        };

    assertThat(texts(search(timers)))
        .containsExactlyInAnyOrder("immediate 50 60", "50 immediate 60", "50 60 immediate");
  }

  @Test
  void readsSplitAnywhereAndLoseNothing() {
    Findings<Logged> findings = search(sending(SearchTest::sendAbc));

    assertThat(texts(findings)).containsExactlyInAnyOrder("abc", "a bc", "ab c", "a b c");
    assertThat(findings.gaps()).isEmpty();
  }

  @Test
  void aSearchThatCannotTryEverythingSaysWhy() {
    assertThat(search(USUAL, new Limits(20, 20, 0, 1), stats(4)).gaps())
        .containsExactly("there are more orders than 20");
    assertThat(
            search(
                    sending(
                        socket -> socket.write(UTF_8.encode("longer"), (e, r) -> socket.close())))
                .gaps())
        .contains("a read can split in too many places to try");
  }

  @Test
  void faultsComeOnlyWhenAskedFor() {
    Settings faulty = new Settings(Profile.NODE24, 0, 1000, true);
    Limits limits = new Limits(300, 300, 0, 1);
    Program oneStat = (loop, log) -> request(loop, new Stat(FileTarget.path("/")), log::add);

    assertThat(texts(search(oneStat))).containsExactly("ok");
    assertThat(texts(search(faulty, limits, oneStat))).containsExactly("ok", "EIO");
    assertThat(texts(search(faulty, limits, sending(SearchTest::sendAbc))))
        .contains("abc", "ECONNRESET", "a ECONNRESET");
  }

  /** Nothing shows that a race was lost until the last of them has been. */
  private static void raceRounds(EventLoop loop, List<String> log, int round, int lost) {
    if (round == 6) {
      log.add(lost == 0b101010 ? "BUG" : "fine");
      return;
    }
    List<Integer> order = new ArrayList<>();
    for (int runner : List.of(0, 1)) {
      stat(
          loop,
          () -> {
            order.add(runner);
            if (order.size() == 2) {
              raceRounds(loop, log, round + 1, lost | ((order.get(0) << round) & 0b101010));
            }
          });
    }
  }

  @Test
  void aBugBehindThreeSilentRacesIsFoundShrunkAndReplayed() {
    Program program = (loop, log) -> raceRounds(loop, log, 0, 0);
    for (long seed = 0; seed < 5; seed++) {
      Findings<Logged> findings =
          search(
              new Settings(Profile.NODE24, seed, 1000, false), new Limits(1000, 0, 0, 1), program);

      assertThat(texts(findings)).containsExactly("fine", "BUG");
      Schedule schedule = findings.outcomes().get(1).schedule();
      assertThat(schedule.deviations()).hasSize(3);
      assertThat(Programs.replay(schedule, program)).isEqualTo("BUG");
    }
  }

  private static void repeat(int times, Consumer<Runnable> step) {
    if (times > 0) {
      step.accept(() -> repeat(times - 1, step));
    }
  }

  @Test
  void oneRequestIsTriedAtEveryTurnOfABusyProgram() {
    Program program =
        (loop, log) -> {
          AtomicInteger turns = new AtomicInteger();
          repeat(
              20,
              next ->
                  loop.setImmediate(
                      () -> {
                        turns.incrementAndGet();
                        next.run();
                      }));
          repeat(3, next -> stat(loop, next));
          stat(loop, () -> log.add(turns.get() == 14 ? "BUG" : "fine"));
        };

    assertThat(texts(search(USUAL, new Limits(500, 0, 0, 1), program))).contains("BUG");
  }

  @Test
  void aSearchInSlicesEndsAsAWholeOneDoes() {
    Limits limits = new Limits(5000, 5000, 0, 1);
    Search<Logged> sliced = new Search<>(Programs.subject(stats(3)), USUAL, limits, Runnable::run);

    sliced.begin();
    sliced.advance(3, (runs, outcomes, failures) -> true);
    Findings<Logged> early = sliced.conclude();
    while (!sliced.isOver()) {
      sliced.advance(3, (runs, outcomes, failures) -> true);
    }

    assertThat(early.runs()).isEqualTo(4);
    assertThat(early.gaps()).contains("its time was up");
    assertThat(sliced.conclude().isComplete()).isTrue();
    assertThat(texts(sliced.conclude()))
        .containsExactlyInAnyOrderElementsOf(texts(search(USUAL, limits, stats(3))));
  }

  @Test
  void aReadIsSplitAtEachByteAndEachShardTakesItsPart() {
    Program program =
        sending(socket -> socket.write(UTF_8.encode("x".repeat(20)), (e, r) -> socket.close()));
    Set<Integer> firstReads = new HashSet<>();
    for (int shard = 0; shard < 2; shard++) {
      texts(search(USUAL, new Limits(60, 0, shard, 2), program))
          .forEach(text -> firstReads.add(text.split(" ", 2)[0].length()));
    }

    assertThat(firstReads).hasSize(20);
  }

  @Test
  void aReadIsSoonSplitInsideALineEnd() {
    String head = "x".repeat(70) + "\r";
    Program program =
        sending(
            socket ->
                socket.write(
                    UTF_8.encode(head + "\n" + "y".repeat(200)), (e, r) -> socket.close()));

    assertThat(texts(search(USUAL, new Limits(40, 0, 0, 1), program)))
        .anyMatch(text -> text.startsWith(head + " "));
  }

  @Test
  void shardsTogetherFindWhatOneSearchDoes() {
    Set<String> together = new HashSet<>();
    Findings<Logged> whole = search(stats(3));
    for (int shard = 0; shard < 3; shard++) {
      Findings<Logged> part = search(USUAL, new Limits(5000, 5000, shard, 3), stats(3));
      assertThat(part.runs()).isLessThan(whole.runs());
      together.addAll(texts(part));
    }

    assertThat(together).containsExactlyInAnyOrderElementsOf(texts(whole));
  }

  @Test
  void theFindingsDoNotDependOnTheNumberOfThreads() {
    Limits limits = new Limits(300, 300, 0, 1);
    ExecutorService threads = Executors.newFixedThreadPool(3);
    try {
      assertThat(
              new Search<>(Programs.subject(stats(4)), USUAL, limits, threads)
                  .run((a, b, c) -> true))
          .isEqualTo(search(USUAL, limits, stats(4)));
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void aProgramThatKeepsStateBetweenRunsIsNotCalledCompletelySearched() {
    AtomicInteger runs = new AtomicInteger();
    Program forgetful = (loop, log) -> stats(runs.getAndIncrement() == 0 ? 2 : 0).start(loop, log);

    assertThat(search(forgetful).gaps()).anyMatch(gap -> gap.contains("does not repeat itself"));
  }
}
