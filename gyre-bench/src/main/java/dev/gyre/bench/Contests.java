package dev.gyre.bench;

import dev.gyre.bench.Bench.Contest;
import dev.gyre.bench.Bench.Contestant;
import java.util.ArrayList;
import java.util.List;

/** What is measured of the Java library, and against whom. */
final class Contests {
  private static final int MILLION = 1_000_000;

  private Contests() {}

  static List<Contest> all() {
    return List.of(
        timers(MILLION),
        timers(MILLION / 10),
        contest(
            "restart one of 1,000,000 time-outs",
            "ns",
            jmh("Gyre", "RestartBenchmark.gyre"),
            prints("libuv", Commands.libuv("restart", MILLION)),
            jmh("Netty", "RestartBenchmark.netty"),
            node("restart", MILLION),
            jmh("HashedWheelTimer", "RestartBenchmark.wheel")),
        contest(
            "turn",
            "ns",
            prints("libuv", Commands.libuv("turn", 3 * MILLION)),
            jmh("Gyre epoll", "TurnBenchmark.turn", "-p", "backend=epoll"),
            jmh("Gyre io_uring", "TurnBenchmark.turn", "-p", "backend=io_uring"),
            node("turn", MILLION / 4)),
        contest(
            "task from another thread",
            "ns",
            jmh("Netty", "PostBenchmark.netty"),
            jmh("Gyre", "PostBenchmark.gyre")),
        fixedReply(64),
        fixedReply(100),
        fixedReply(1000),
        new Contest(
            "HTTP server, plain text",
            List.of("CPU µs", "p99 ms"),
            List.of(
                serves("Netty", Commands.java(HttpPeers.class, "netty"), 64),
                serves("Vert.x", Commands.java(HttpPeers.class, "vertx"), 64),
                serves("Gyre", Commands.java(HttpPeers.class, "gyre"), 64))),
        contest(
            "bulk transfer",
            "ns for 64 KiB",
            prints("libuv", Commands.libuv("transfer", 40_000)),
            prints("Gyre epoll", gyre("transfer", "epoll", 40_000)),
            prints("Gyre io_uring", gyre("transfer", "io_uring", 40_000))),
        contest(
            "100,000 stat requests",
            "CPU ns",
            prints("libuv", Commands.libuv("stat", 100_000)),
            prints("Gyre", gyre("stat", "epoll", 100_000))),
        new Contest(
            "memory",
            List.of("bytes a turn", "a read and write", "a timer", "an idle connection"),
            List.of(memory("epoll"), memory("io_uring"), memory("nio"))),
        embedding("a call with a small object", "ns", "call"),
        embedding("a React page", "µs", "page"),
        embedding("a further runtime", "µs", "start"),
        new Contest(
            "resident memory as 100,000 runtimes are made and closed",
            List.of("MB at 10,000", "at 40,000", "at 70,000", "at 100,000"),
            List.of(prints("Gyre on V8", Commands.embedding("gyre", "churn")))));
  }

  private static Contest embedding(String name, String unit, String work) {
    return contest(
        "embedding: " + name,
        unit,
        prints("Javet", Commands.embedding("javet", work)),
        prints("Gyre", Commands.embedding("gyre", work)),
        prints("Gyre in a child", Commands.embedding("child", work)));
  }

  private static Contest timers(int count) {
    return contest(
        "start and fire %,d timers".formatted(count),
        "CPU ns",
        prints("Gyre", gyre("timers", "epoll", count)),
        prints("libuv", Commands.libuv("timers", count)),
        prints("Netty", Commands.java(NettyPeer.class, "timers", count)),
        node("timers", count),
        prints("HashedWheelTimer", Commands.java(NettyPeer.class, "wheel", count)));
  }

  private static Contest fixedReply(int connections) {
    List<Contestant> servers = new ArrayList<>();
    servers.add(serves("libuv", Commands.libuv("serve"), connections));
    for (String backend : List.of("epoll", "io_uring")) {
      servers.add(serves("Gyre " + backend, gyre("serve", backend, 0), connections));
      servers.add(
          serves(
              "Netty " + backend, Commands.java(NettyPeer.class, "serve", backend), connections));
    }
    servers.add(serves("Node", Commands.script("node", "server.js", "tcp"), connections));
    return new Contest(
        "fixed reply, %,d connections".formatted(connections),
        List.of("CPU µs", "p99 ms"),
        servers);
  }

  private static Contestant node(String work, int count) {
    List<String> command = Commands.script("node", "peer.js", work, count, 2);
    return new Contestant("Node", () -> List.of(WarmUp.parse(Commands.output(command)).warm()));
  }

  private static Contestant memory(String backend) {
    return prints("Gyre " + backend, Commands.java(MemoryUse.class, backend));
  }

  private static List<String> gyre(String work, String backend, int count) {
    return Commands.java(GyreWork.class, work, backend, count);
  }

  private static Contest contest(String name, String unit, Contestant... contestants) {
    return new Contest(name, List.of(unit), List.of(contestants));
  }

  private static Contestant prints(String name, List<String> command) {
    return new Contestant(name, () -> Commands.figures(command));
  }

  private static Contestant jmh(String name, String... arguments) {
    return new Contestant(name, () -> Commands.jmhScore(arguments));
  }

  private static Contestant serves(String name, List<String> server, int connections) {
    return new Contestant(name, () -> WrkLoad.measure(server, connections));
  }
}
