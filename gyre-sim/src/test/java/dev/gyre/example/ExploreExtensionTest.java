package dev.gyre.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.TcpServer;
import dev.gyre.sim.ExploreTest;
import dev.gyre.sim.Fault;
import dev.gyre.sim.Host;
import dev.gyre.sim.Simulation;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

class ExploreExtensionTest {
  private static final String LATE_WORK =
      """
      gyre-schedule 1
      profile node24
      seed 0
      max-delay 1000
      faults off
      3 hold work#1 3
      end
      """;

  private static final String NAMED_LATE_WORK =
      """
      gyre-schedule 2
      profile node24
      seed 0
      max-delay 1000
      faults off
      outcome fails
      hold work file="ExploreExtensionTest.java" in="firstOfWorkAndDeadline" nth=1 answer=3
        rival timer of="50 ms" file="ExploreExtensionTest.java" in="firstOfWorkAndDeadline" nth=1
      end
      """;

  private static String firstOfWorkAndDeadline(EventLoop loop) {
    List<String> order = new ArrayList<>();
    loop.queueWork(() -> "work", (error, result) -> order.add(result));
    loop.setTimeout(Duration.ofMillis(50), () -> order.add("deadline"));
    loop.run();
    return order.get(0);
  }

  /** These are meant to fail, so only {@link #failureOf} runs them. */
  static class Failing {
    @ExploreTest
    void racy(EventLoop loop) {
      assertThat(firstOfWorkAndDeadline(loop)).isEqualTo("work");
    }

    @ExploreTest(replay = LATE_WORK)
    void changed(EventLoop loop) {
      loop.run();
    }

    @ExploreTest(replay = NAMED_LATE_WORK)
    void fixed(EventLoop loop) {
      loop.run();
    }

    @ExploreTest
    void stuck(EventLoop loop) {
      TcpServer.listen(
          loop, new InetSocketAddress(InetAddress.getLoopbackAddress(), 80), socket -> {});
      loop.run();
    }

    @ExploreTest
    void assuming(EventLoop loop) {
      assumeTrue(false, "not here");
    }

    @ExploreTest(maxRuns = 1, faultyRuns = 50)
    void crashing(Simulation simulation) {
      List<Host> starts = new ArrayList<>();
      simulation
          .host(
              "db",
              host -> {
                starts.add(host);
                host.loop().setInterval(Duration.ofMillis(10), () -> {});
              })
          .mayHave(Fault.values());
      simulation.always("it starts at most twice", () -> starts.size() <= 2);
      simulation.runFor(Duration.ofMillis(100));
    }

    @ExploreTest
    void endless(EventLoop loop) {
      loop.setInterval(Duration.ofSeconds(5), () -> {});
      loop.run();
    }
  }

  private static Throwable failureOf(String method) {
    TestExecutionSummary summary = summaryOf(method);
    assertThat(summary.getFailures()).hasSize(1);
    return summary.getFailures().get(0).getException();
  }

  private static TestExecutionSummary summaryOf(String method) {
    Class<?> parameter = method.equals("crashing") ? Simulation.class : EventLoop.class;
    SummaryGeneratingListener results = new SummaryGeneratingListener();
    LauncherFactory.create(
            LauncherConfig.builder()
                .enableTestEngineAutoRegistration(false)
                .addTestEngines(new JupiterTestEngine())
                .build())
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectMethod(Failing.class, method, parameter))
                .build(),
            results);
    return results.getSummary();
  }

  @Test
  void aFailureIsExplainedAndGivesAScheduleToPaste() {
    Throwable failure = failureOf("racy");

    assertThat(failure.getMessage())
        .containsPattern(
            "the `queueWork` at ExploreExtensionTest.java:\\d+ finished after the 50 ms timer at")
        .contains(NAMED_LATE_WORK.indent(4));
    assertThat(failure.getCause()).hasMessageContaining("deadline");
  }

  @ExploreTest(replay = LATE_WORK)
  void aPastedScheduleIsReplayed(EventLoop loop) {
    assertThat(firstOfWorkAndDeadline(loop)).isEqualTo("deadline");
  }

  @ExploreTest(replay = NAMED_LATE_WORK)
  void aScheduleOfNamesOutlivesOtherWork(EventLoop loop) {
    loop.queueWork(() -> "earlier", (error, result) -> {});
    assertThat(firstOfWorkAndDeadline(loop)).isEqualTo("deadline");
  }

  @ExploreTest(maxDelayMillis = 20)
  void aTestThatHoldsInEveryOrderPasses(Simulation simulation, @TempDir Path otherParameter) {
    assertThat(firstOfWorkAndDeadline(simulation.loop())).isEqualTo("work");
    assertThat(otherParameter).isDirectory();
  }

  @ExploreTest
  void aRunWhoseAssumptionFailsIsPassedOver(EventLoop loop) {
    String first = firstOfWorkAndDeadline(loop);
    assumeTrue(first.equals("work"));
    assertThat(first).isEqualTo("work");
  }

  @Nested
  class EachRun {
    private final List<String> calls = new ArrayList<>();

    @BeforeEach
    void setUp(EventLoop loop) {
      loop.nextTick(() -> calls.add("set up"));
    }

    @ExploreTest
    void hasANewInstanceThatIsSetUpOnItsOwnLoop(EventLoop loop) {
      firstOfWorkAndDeadline(loop);
      calls.add("test");
    }

    @AfterEach
    void tearDown() {
      assertThat(calls).containsExactly("set up", "test");
    }
  }

  @Test
  void anAssumptionSkipsTheTestAndAWaitNamesItsHandle() {
    assertThat(summaryOf("assuming").getTestsAbortedCount()).isEqualTo(1);
    assertThat(failureOf("stuck").getMessage())
        .containsPattern("TcpServer on 127.0.0.1:80, made at ExploreExtensionTest.java:\\d+");
  }

  @Test
  void randomFaultsShrinkToThoseThatMatter() {
    String message = failureOf("crashing").getMessage();

    assertThat(message).contains("db crashed, and restarted at once", "it starts at most twice");
    assertThat(message.lines().filter(line -> line.contains("answer=")))
        .hasSize(2)
        .allMatch(line -> line.contains("fault crash"));
  }

  @Test
  void aStaleScheduleAndAnEndlessTestAreReportedAsSuch() {
    assertThat(failureOf("changed")).hasMessageContaining("no longer fits");
    assertThat(failureOf("fixed"))
        .hasMessageContaining("can no longer happen, because the `work` in");
    assertThat(failureOf("endless")).hasMessageContaining("still running after 100,000 turns");
  }
}
