package dev.gyre.cli.run;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.gyre.cli.program.NodeInspector;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.trace.Inspector;
import dev.gyre.trace.diagnostics.WhyAlive;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;

/** {@code --why-alive}: asks the loop what it is waiting for, on Ctrl-C or after a time. */
final class AliveReport {
  private static final long PATIENCE_MILLIS = 1000;
  private static final int PLACES_SHOWN = 3;

  private final Reports reports;
  private final Duration after;
  private volatile boolean exited;

  /** Reports only on Ctrl-C if {@code after} is zero. */
  AliveReport(Reports reports, Duration after) {
    this.reports = reports;
    this.after = after;
  }

  void attach(NodeOptions options) {
    options.onStart(this::start).onExit(code -> exited = true);
  }

  private void start(NodeInstance node) {
    Inspector inspector = new NodeInspector(node);
    WhyAlive tracker = WhyAlive.track(node.loop(), inspector);
    Thread loopThread = Thread.currentThread();
    Runnable ask =
        () -> {
          if (!exited && !answeredByLoop(node, tracker) && !exited) {
            reports.print(
                "the loop is busy, and has not polled for a second"
                    + Reports.describe(inspector.stackOf(loopThread)));
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(ask));
    if (!after.isZero()) {
      CompletableFuture.delayedExecutor(after.toMillis(), MILLISECONDS).execute(ask);
    }
  }

  private boolean answeredByLoop(NodeInstance node, WhyAlive tracker) {
    CountDownLatch answered = new CountDownLatch(1);
    try {
      node.loop()
          .execute(
              () -> {
                reports.print(describe(tracker.holders()));
                answered.countDown();
              });
      return answered.await(PATIENCE_MILLIS, MILLISECONDS);
    } catch (RejectedExecutionException | InterruptedException programIsOver) {
      return true;
    }
  }

  /** A thousand sockets from one line are one entry. */
  private static String describe(List<WhyAlive.Holder> holders) {
    if (holders.isEmpty()) {
      return "nothing keeps the loop alive any more";
    }
    return holders.stream()
        .collect(
            groupingBy(
                holder -> List.of(holder.description(), holder.createdAt()),
                LinkedHashMap::new,
                toList()))
        .values()
        .stream()
        .map(AliveReport::describeAlike)
        .collect(joining("", "the loop is kept alive by", ""));
  }

  private static String describeAlike(List<WhyAlive.Holder> alike) {
    List<String> places =
        alike.stream().map(WhyAlive.Holder::place).filter(not(String::isEmpty)).distinct().toList();
    return "\n  "
        + alike.getFirst().description()
        + (alike.size() > 1 ? " (" + alike.size() + " of them)" : "")
        + places.stream().limit(PLACES_SHOWN).map(place -> " " + place).collect(joining(","))
        + (places.size() > PLACES_SHOWN ? ", and others" : "")
        + Reports.describe(alike.getFirst().createdAt());
  }
}
