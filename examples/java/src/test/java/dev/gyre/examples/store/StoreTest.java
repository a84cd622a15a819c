package dev.gyre.examples.store;

import dev.gyre.sim.ExploreTest;
import dev.gyre.sim.Fault;
import dev.gyre.sim.Simulation;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Three replicas and a client, with every fault. {@code -Dflaw=MISSING_SYNC} plants a bug. */
class StoreTest {
  private static final List<String> NAMES = List.of("a", "b", "c");
  private static final int PORT = 7000;

  private final Flaw flaw = Flaw.valueOf(System.getProperty("flaw", "NONE"));
  private final Replica[] replicas = new Replica[NAMES.size()];
  private final Map<Integer, Integer> leaderOfTerm = new HashMap<>();

  @ExploreTest(maxRuns = 200, faultyRuns = 300, maxDelayMillis = 400)
  void noAcknowledgedWriteIsLost(Simulation simulation) {
    List<InetSocketAddress> addresses =
        NAMES.stream().map(name -> simulation.address(name, PORT)).toList();
    for (String name : NAMES) {
      int self = NAMES.indexOf(name);
      simulation
          .host(
              name,
              host ->
                  replicas[self] =
                      new StoreServer(
                              host.loop(), Path.of("store.log"), self, addresses, flaw, () -> {})
                          .replica)
          .mayHave(Fault.values());
    }
    Writer writer = new Writer(simulation.loop(), addresses, 3);
    simulation.always("a term has one leader", this::eachTermHasOneLeader);

    simulation.runUntil(Duration.ofSeconds(1), writer::isDone);
    simulation.runFor(Duration.ofMillis(60));

    simulation.eventually("all writes are acknowledged", Duration.ofSeconds(30), writer::isDone);
    simulation.eventually(
        "every replica has every acknowledged write",
        Duration.ofSeconds(10),
        () ->
            Stream.of(replicas)
                .allMatch(
                    replica ->
                        writer.acknowledged.stream()
                            .allMatch(key -> "value".equals(replica.peek(key)))));
  }

  private boolean eachTermHasOneLeader() {
    for (int member = 0; member < replicas.length; member++) {
      Integer earlier =
          replicas[member].isLeader()
              ? leaderOfTerm.putIfAbsent(replicas[member].term(), member)
              : null;
      if (earlier != null && earlier != member) {
        return false;
      }
    }
    return true;
  }
}
