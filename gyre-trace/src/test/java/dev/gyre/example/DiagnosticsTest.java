package dev.gyre.example;

import static java.time.Duration.ofMillis;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.Timeout;
import dev.gyre.sim.Simulation;
import dev.gyre.trace.Frame;
import dev.gyre.trace.diagnostics.LoopMetrics;
import dev.gyre.trace.diagnostics.Watchdog;
import dev.gyre.trace.diagnostics.WhyAlive;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DiagnosticsTest {
  @Test
  void whyAliveListsOnlyWhatHoldsTheLoopAndWhereItWasMade() {
    try (Simulation simulation = Simulation.create();
        WhyAlive tracker = WhyAlive.track(simulation.loop())) {
      EventLoop loop = simulation.loop();
      loop.setTimeout(ofMillis(1), () -> {});
      loop.run();
      loop.setTimeout(ofMillis(2), () -> {}).unref();
      loop.setTimeout(ofMillis(3), () -> {}).cancel();
      loop.onWake(() -> {}).unref();
      loop.newTimer(() -> {});
      startWhatIsForgotten(loop);

      assertThat(tracker.holders())
          .map(holder -> holder.description() + " in " + holder.createdAt().get(0).function())
          .containsExactly(
              "AsyncHandle in DiagnosticsTest.startWhatIsForgotten",
              "timeout of 4 ms in DiagnosticsTest.startWhatIsForgotten",
              "immediate in DiagnosticsTest.startWhatIsForgotten",
              "work in DiagnosticsTest.startWhatIsForgotten");
    }
  }

  private static void startWhatIsForgotten(EventLoop loop) {
    loop.setTimeout(ofMillis(4), () -> {});
    loop.setImmediate(() -> {});
    loop.queueWork(() -> 1, (error, result) -> {});
    loop.onWake(() -> {});
  }

  @Test
  void aConnectingSocketIsListedAndAnAcceptedOneIsPutDownToItsServer() {
    List<WhyAlive.Holder> afterAccept = new ArrayList<>();
    try (EventLoop loop = EventLoop.create();
        WhyAlive tracker = WhyAlive.track(loop)) {
      TcpServer server =
          TcpServer.listen(
              loop,
              new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
              socket -> {
                socket.read(bytes -> {}, () -> {});
                afterAccept.addAll(tracker.holders());
                loop.stop();
              });
      TcpSocket.create(loop).connect(server.localAddress(), (error, nothing) -> {});

      String address = "127.0.0.1:" + server.localAddress().getPort();
      assertThat(tracker.holders())
          .map(holder -> holder.description() + " " + holder.place())
          .containsExactly("TcpServer on " + address, "TcpSocket connecting to " + address);
      loop.run();

      WhyAlive.Holder accepted = afterAccept.get(afterAccept.size() - 1);
      assertThat(accepted.description()).isEqualTo("TcpSocket");
      assertThat(accepted.place()).startsWith("from " + address + " to 127.0.0.1:");
      assertThat(accepted.createdAt()).isEqualTo(afterAccept.get(0).createdAt());
    }

    assertThat(afterAccept.get(0).createdAt()).isNotEmpty();
  }

  @ParameterizedTest
  @EnumSource(Profile.class)
  void anIntervalIsStillListedAfterItHasFired(Profile profile) {
    List<WhyAlive.Holder> holders = new ArrayList<>();
    try (Simulation simulation = Simulation.create(profile);
        WhyAlive tracker = WhyAlive.track(simulation.loop())) {
      Timeout interval = simulation.loop().setInterval(ofMillis(10), () -> {});
      simulation
          .loop()
          .setTimeout(
              ofMillis(25),
              () -> {
                holders.addAll(tracker.holders());
                interval.cancel();
              });
      simulation.loop().run();
    }

    assertThat(holders).map(WhyAlive.Holder::description).containsExactly("interval of 10 ms");
    assertThat(holders.get(0).createdAt().get(0).function())
        .isEqualTo("DiagnosticsTest.anIntervalIsStillListedAfterItHasFired");
  }

  @Test
  void theWatchdogSeesTheStackWhileACallbackBlocks() {
    CompletableFuture<Watchdog.Blockage> report = new CompletableFuture<>();
    Runnable blocker = () -> waitFor(report);
    try (Simulation simulation = Simulation.create();
        Watchdog ignored = Watchdog.watch(simulation.loop(), ofMillis(300), report::complete)) {
      simulation.loop().setTimeout(ofMillis(1), blocker);
      simulation.loop().run();
    }

    assertThat(report.join().culprit()).isEqualTo("a timer callback");
    assertThat(report.join().soFar()).isGreaterThanOrEqualTo(ofMillis(300));
    assertThat(report.join().stack()).map(Frame::function).contains("DiagnosticsTest.waitFor");
  }

  private static void waitFor(CompletableFuture<?> report) {
    report.orTimeout(60, SECONDS).join();
  }

  @Test
  void theWatchdogReportsADrainThatStarvesTheLoop() {
    CompletableFuture<Watchdog.Blockage> report = new CompletableFuture<>();
    try (Simulation simulation = Simulation.create();
        Watchdog ignored = Watchdog.watch(simulation.loop(), ofMillis(300), report::complete)) {
      tickUntil(simulation.loop(), report.orTimeout(60, SECONDS));
      simulation.loop().run();
    }

    assertThat(report.join().culprit()).matches("a drain of \\d+ ticks and microtasks");
  }

  private static void tickUntil(EventLoop loop, CompletableFuture<?> report) {
    if (!report.isDone()) {
      loop.nextTick(() -> tickUntil(loop, report));
    }
  }

  @Test
  void aLimitOfNothingIsRefused() {
    try (Simulation simulation = Simulation.create()) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Watchdog.watch(simulation.loop(), Duration.ZERO, blockage -> {}))
          .withMessageContaining("at least 1 ms");
    }
  }

  /** Idle for 10 ms, busy for 30, idle for 60. */
  private static LoopMetrics.Snapshot measureThirtyInAHundred() {
    try (Simulation simulation = Simulation.create();
        LoopMetrics metrics = LoopMetrics.measure(simulation.loop())) {
      simulation.loop().setTimeout(ofMillis(10), () -> simulation.block(ofMillis(30)));
      simulation.loop().setTimeout(ofMillis(100), () -> {});
      simulation.loop().run();
      return metrics.snapshot();
    }
  }

  @Test
  void metricsSplitTheTimeIntoBusyAndIdle() {
    LoopMetrics.Snapshot figures = measureThirtyInAHundred();

    assertThat(figures.turns()).isEqualTo(2);
    assertThat(figures.callbacks()).isEqualTo(2);
    assertThat(figures.utilization()).isEqualTo(0.3);
    assertThat(figures.medianDelay()).isZero();
    assertThat((double) figures.maxDelay().toNanos()).isCloseTo(30e6, within(30e3));
  }

  @Test
  void aDelayCountsBeforeItIsOver() {
    try (Simulation simulation = Simulation.create();
        LoopMetrics metrics = LoopMetrics.measure(simulation.loop())) {
      simulation.block(ofMillis(40));

      assertThat(metrics.snapshot().maxDelay()).isEqualTo(ofMillis(40));
    }
  }

  @Test
  void flightRecorderGetsTheSameFigures(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("loop.jfr");
    try (Recording recording = new Recording()) {
      recording.enable("dev.gyre.LoopStatistics").withPeriod(Duration.ofHours(1));
      recording.enable("dev.gyre.LoopDelay").withoutThreshold();
      recording.start();
      measureThirtyInAHundred();
      recording.dump(file);
    }
    List<RecordedEvent> events = RecordingFile.readAllEvents(file);

    assertThat(named("dev.gyre.LoopDelay", events)).hasSize(3);
    assertThat(named("dev.gyre.LoopStatistics", events))
        .map(event -> event.getLong("turns") + " turns at " + event.getDouble("utilization"))
        .contains("2 turns at 0.3");
  }

  private static List<RecordedEvent> named(String name, List<RecordedEvent> events) {
    return events.stream().filter(event -> event.getEventType().getName().equals(name)).toList();
  }
}
