package dev.gyre.examples.store;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Timeout;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A client that writes a few keys, one after another, and asks the replicas in turn until one
 * agrees.
 */
final class Writer {
  private static final Duration PATIENCE = Duration.ofMillis(300);
  private static final Duration PAUSE = Duration.ofMillis(40);

  final List<String> acknowledged = new ArrayList<>();
  private final EventLoop loop;
  private final List<InetSocketAddress> replicas;
  private final int writes;
  private int attempts;
  private Peer replica;
  private Timeout retry;

  Writer(EventLoop loop, List<InetSocketAddress> replicas, int writes) {
    this.loop = loop;
    this.replicas = replicas;
    this.writes = writes;
    retry = loop.setTimeout(PATIENCE, this::tryAnother);
  }

  boolean isDone() {
    return acknowledged.size() == writes;
  }

  private String key() {
    return "key" + acknowledged.size();
  }

  private void tryAnother() {
    if (replica != null) {
      replica.close();
    }
    replica = new Peer(loop, replicas.get(attempts++ % replicas.size()), this::hear);
    send();
  }

  private void send() {
    replica.send("SET " + key() + " value");
    retry = loop.setTimeout(PATIENCE, this::tryAnother);
  }

  private void hear(String reply) {
    retry.cancel();
    if (!reply.equals("OK")) {
      retry = loop.setTimeout(PAUSE, this::tryAnother);
      return;
    }
    acknowledged.add(key());
    if (!isDone()) {
      send();
    }
  }
}
