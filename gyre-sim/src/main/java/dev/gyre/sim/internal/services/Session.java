package dev.gyre.sim.internal.services;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.ProcessBackend.Launch;
import dev.gyre.loop.spi.ProcessBackend.Status;
import dev.gyre.sim.internal.backend.Outside;
import dev.gyre.sim.internal.files.RealFiles;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.services.Message.Kind;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run's dealings with what lies outside it, which it refuses unless named, and records. */
public final class Session implements Outside, AutoCloseable {
  private final RealNames names;
  private final RealHosts hosts;
  private final String key;
  private final Counterpart counterpart;
  private final Transcript transcript = new Transcript();
  private final Map<Integer, Replies> listeners = new HashMap<>();
  private final List<Message> lastWords = new CopyOnWriteArrayList<>();
  private final Set<Integer> ports = ConcurrentHashMap.newKeySet();
  private volatile @Nullable SecureRandom secrets;
  private int links;
  private boolean hasHungUp;

  Session(RealNames names, String key, Counterpart counterpart) {
    this.names = names;
    this.key = key;
    this.counterpart = counterpart;
    hosts = new RealHosts(names);
  }

  /** What a replay needs besides the schedule, or null if it needs nothing. */
  public @Nullable Recording recording() {
    return hasBeenUsed() ? new Recording(names, key, transcript.messages()) : null;
  }

  /** The TCP ports on which a real service has answered. */
  public Set<Integer> ports() {
    return Set.copyOf(ports);
  }

  /** How long the run has waited for its services so far. Safe from any thread. */
  public long waitedNanos() {
    return counterpart.waitedNanos();
  }

  boolean hasBeenUsed() {
    return secrets != null || !transcript.isEmpty();
  }

  /** What the services failed to do, by topic. Any of it could be why the run failed. */
  public Map<Long, String> troubles() {
    return counterpart.troubles();
  }

  /** The disk as this run is to see it. A real command outdates what other runs remember of it. */
  public RealFiles filesOr(RealFiles shared) {
    return names.commands().isEmpty() ? shared : new RealFiles();
  }

  @Override
  public List<InetAddress> lookup(String host) {
    if (!names.hasHost(host)) {
      throw refuse("a lookup of the outside host " + host, "--real-host " + host);
    }
    Message answer = open(Kind.LOOKUP, host, "getaddrinfo", counterpart::lookUp);
    return hosts.resolved(host, answer.text());
  }

  @Override
  public boolean isReal(SocketAddress address) {
    return hosts.has(address);
  }

  @Override
  public void checkVacant(InetSocketAddress address) {
    String name = RealHosts.nameOf(address);
    if (!address.getAddress().isLoopbackAddress()) {
      throw refuse(
          "traffic to the outside host " + address.getAddress().getHostAddress(),
          "--real-host " + name);
    } else if (counterpart.isListenedOn(address.getPort())) {
      throw refuse(
          "the server that listens on " + name + ", which is outside it,", "--real-host " + name);
    }
  }

  @Override
  public Requests connect(SocketAddress address, Replies replies) {
    String name = RealHosts.nameOf(address);
    open(Kind.CONNECT, name, "connect", request -> counterpart.connect(request, address));
    if (address instanceof InetSocketAddress internet) {
      ports.add(internet.getPort());
    }
    return new Way(replies, /* isCommand= */ false);
  }

  @Override
  public void checkReal(Launch launch) {
    if (!names.hasCommand(launch)) {
      String program = RealNames.nameOf(RealNames.programOf(launch));
      throw refuse(
          "a child process (" + launch.arguments().get(0) + ")", "--real-command " + program);
    }
  }

  @Override
  public boolean hasRecordOf(String program) {
    return counterpart.hasRecordOf(program);
  }

  @Override
  public Requests spawn(Launch launch, Replies replies) {
    String line = String.join("\0", launch.arguments());
    open(Kind.SPAWN, line, "spawn", request -> counterpart.spawn(request, launch));
    return new Way(replies, /* isCommand= */ true);
  }

  private Message open(Kind kind, String text, String syscall, Function<Message, Message> asking) {
    Message request = Message.ofText(kind, ++links, text);
    transcript.add(request);
    Message answer = asking.apply(request);
    transcript.add(answer);
    if (answer.kind() == Kind.FAILED) {
      throw new SystemException(ErrorCode.ofErrno(answer.number()), syscall);
    }
    return answer;
  }

  private static Halt refuse(String what, String option) {
    return new Halt(
        Halt.Reason.REFUSED, "a simulated run cannot have %s without %s.".formatted(what, option));
  }

  @Override
  public boolean listen(long nowMillis, long wakeMillis) {
    if (listeners.isEmpty()) {
      return false;
    }
    List<Message> replies = counterpart.listen(nowMillis, wakeMillis);
    transcript.listened(nowMillis, replies);
    replies.forEach(this::deliver);
    return !replies.isEmpty();
  }

  private void deliver(Message reply) {
    Replies listener = listeners.get(reply.link());
    if (listener == null) {
      return;
    }
    switch (reply.kind()) {
      case DATA -> listener.receive(reply.number(), reply.buffer());
      case END -> listener.end(reply.number());
      case EXITED -> listener.exit(new Status(reply.number(), 0));
      case KILLED -> listener.exit(new Status(0, reply.number()));
      default -> listener.reset();
    }
  }

  @Override
  public void hangUp() {
    hasHungUp = true;
  }

  /** Seeded bytes would be guessable nonces and tokens, and the same "unique" names every run. */
  @Override
  public @Nullable Random secrets() {
    if (secrets == null && !names.isEmpty()) {
      try {
        // Of the JDK's strong generators, this one alone repeats itself for a given seed.
        SecureRandom keyed = SecureRandom.getInstance("SHA1PRNG");
        keyed.setSeed(HexFormat.of().parseHex(key));
        secrets = keyed;
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException(e);
      }
    }
    return secrets;
  }

  @Override
  public void close() {
    counterpart.close(lastWords);
  }

  /** The way to the link that has just been opened. */
  private final class Way implements Requests {
    private final int link = links;
    private final boolean isCommand;

    Way(Replies replies, boolean isCommand) {
      this.isCommand = isCommand;
      listeners.put(link, replies);
    }

    @Override
    public void send(int descriptor, ByteBuffer bytes) {
      tell(Message.of(Kind.SEND, link, descriptor, bytes));
    }

    @Override
    public void shutdown(int descriptor) {
      tell(Message.of(Kind.SHUTDOWN, link, descriptor));
    }

    @Override
    public void close(int descriptor) {
      if (!isCommand) {
        listeners.remove(link);
      }
      tell(Message.of(Kind.CLOSE, link, descriptor));
    }

    @Override
    public void kill(int signal) {
      tell(Message.of(Kind.KILL, link, signal));
    }

    private void tell(Message request) {
      if (hasHungUp) {
        lastWords.add(request);
      } else {
        transcript.add(request);
        counterpart.tell(request);
      }
    }
  }
}
