package dev.gyre.sim.internal.services;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.ProcessBackend.Launch;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.services.Message.Kind;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The services themselves. This decides how long to wait for them in real time, while the virtual
 * clock stands still. {@code docs/real-services.md} gives the rules.
 */
final class Live implements Counterpart {
  /** After this much silence, a reply is taken to be whole. */
  private static final long QUIET_NANOS = MILLISECONDS.toNanos(2);

  private final Habits habits;
  private final Duration patience;
  private final boolean isCareful;
  private final Map<Integer, Link> links = new HashMap<>();
  private final List<Message> arrived = new ArrayList<>();
  private final Map<Long, String> troubles = new LinkedHashMap<>();
  private @Nullable Wires wires;
  private long lastTrafficNanos;
  private long lastTrafficMillis;
  private long waitedNanos;
  private @Nullable Long waitingSince;
  private boolean hadTraffic;
  private boolean isClosed;

  /** A careful run takes no short cut that earlier runs suggest, since a verdict rests on it. */
  Live(Habits habits, Duration patience, boolean isCareful) {
    this.habits = habits;
    this.patience = patience;
    this.isCareful = isCareful;
  }

  @Override
  public boolean isListenedOn(int port) {
    return OutsideListeners.anyAt(port);
  }

  @Override
  public boolean hasRecordOf(String program) {
    return false;
  }

  @Override
  public synchronized long waitedNanos() {
    return waitedNanos + (waitingSince == null ? 0 : System.nanoTime() - waitingSince);
  }

  @Override
  public synchronized Map<Long, String> troubles() {
    return new LinkedHashMap<>(troubles);
  }

  @Override
  public Message lookUp(Message request) {
    return answer(request, request.text(), wires().lookUp(request.link(), request.text()));
  }

  @Override
  public Message connect(Message request, SocketAddress address) {
    add(request, Link.connection(request, !habits.spokenToFirst.contains(request.text())));
    return answer(request, request.text(), wires().connect(request.link(), address));
  }

  @Override
  public Message spawn(Message request, Launch launch) {
    String name = RealNames.nameOf(RealNames.programOf(launch));
    Set<Integer> outputs =
        IntStream.range(1, launch.descriptors().size())
            .filter(fd -> launch.descriptors().get(fd) == ProcessBackend.PIPE)
            .boxed()
            .collect(Collectors.toSet());
    add(request, Link.command(request, name, outputs));
    return answer(request, name, wires().spawn(request.link(), launch));
  }

  private synchronized void add(Message request, Link link) {
    links.put(request.link(), link);
    noteTraffic();
  }

  private synchronized Wires wires() {
    if (isClosed) {
      throw cutOff();
    } else if (wires == null) {
      wires = new Wires(this::arrive);
    }
    return wires;
  }

  private synchronized Message answer(
      Message request, String name, CompletableFuture<Message> coming) {
    var unused = coming.thenRun(this::wake);
    long end = System.nanoTime() + patience.toNanos();
    waitUntil(() -> coming.isDone() ? Long.MIN_VALUE : end);
    if (!coming.isDone()) {
      throw isClosed ? cutOff() : new Halt(Halt.Reason.REFUSED, silenceOf(name) + ".");
    }
    Message answer = coming.join();
    if (answer.kind() == Kind.FAILED) {
      links.remove(request.link());
      String trouble = name + " could not be reached: " + ErrorCode.ofErrno(answer.number());
      troubles.put((long) trouble.hashCode(), trouble);
    }
    return answer;
  }

  private synchronized void wake() {
    notifyAll();
  }

  private synchronized void arrive(Message reply) {
    Link link = links.get(reply.link());
    if (link != null) {
      link.note(reply);
      if (!link.isDeserted) {
        noteTraffic();
        arrived.add(reply);
      }
      notifyAll();
    }
  }

  private void noteTraffic() {
    lastTrafficNanos = System.nanoTime();
    hadTraffic = true;
  }

  @Override
  public synchronized void tell(Message request) {
    Link link = links.get(request.link());
    if (link == null) {
      return;
    } else if (!link.isCommand && request.kind() == Kind.SEND) {
      if (!link.hasHadTraffic) {
        habits.spokenToFirst.add(link.name);
        links.values().forEach(other -> other.expectNoGreetingFrom(link.name));
      }
      // One request at a time, so that the service takes them in the schedule's order.
      settle(other -> !other.isCommand && !other.isDeserted && other.hasHadTraffic);
    }
    link.note(request);
    noteTraffic();
    wires().tell(request);
  }

  @Override
  public synchronized List<Message> listen(long nowMillis, long wakeMillis) {
    settle(link -> !link.isDeserted);
    if (arrived.isEmpty() && wakeMillis > nowMillis) {
      if (hadTraffic) {
        hadTraffic = false;
        lastTrafficMillis = nowMillis;
      }
      waitUntil(() -> arrived.isEmpty() ? endOfSilence(wakeMillis) : Long.MIN_VALUE);
      if (arrived.isEmpty()) {
        links.values().stream().filter(this::isWaitedForInFull).forEach(this::giveUp);
      } else {
        settle(link -> !link.isDeserted);
      }
    }
    if (isClosed) {
      throw cutOff();
    }
    return takeArrived();
  }

  /** The short wait: for all that is owed, so that what comes together does not hang on chance. */
  private void settle(Predicate<Link> matters) {
    long latest = System.nanoTime() + patience.toNanos() / 10;
    waitUntil(
        () ->
            Math.min(
                latest,
                links.values().stream()
                    .filter(link -> link.isOpen() && matters.test(link))
                    .mapToLong(link -> link.lastTrafficNanos + shortWaitFor(link))
                    .max()
                    .orElse(Long.MIN_VALUE)));
    for (Link link : links.values()) {
      if (matters.test(link) && link.owesReply()) {
        link.isLate = true;
        Habits.learn(habits.slow, link.topic());
      }
    }
  }

  private long shortWaitFor(Link link) {
    if (!link.owesReply() || link.isLate) {
      return QUIET_NANOS;
    }
    return patience.toNanos() / (habits.slow.contains(link.topic()) ? 100 : 10);
  }

  /** The long wait: until when the clock must not move, if nothing comes. */
  private long endOfSilence(long wakeMillis) {
    long pace = MILLISECONDS.toNanos(Math.min(wakeMillis - lastTrafficMillis, patience.toMillis()));
    if (isCareful) {
      pace = Math.max(pace, patience.toNanos() / 40);
    } else if (wakeMillis != Long.MAX_VALUE) {
      pace = Math.min(pace, patience.toNanos() / 10);
    }
    long paced = lastTrafficNanos + pace;
    return links.values().stream()
        .filter(link -> link.isOpen() && !link.isDeserted)
        .mapToLong(
            link ->
                isWaitedForInFull(link)
                    ? Math.max(paced, link.lastTrafficNanos + patience.toNanos())
                    : paced)
        .max()
        .orElse(Long.MIN_VALUE);
  }

  private boolean isWaitedForInFull(Link link) {
    return link.owesReply()
        && !link.isDeserted
        && (isCareful || !habits.silent.contains(link.topic()));
  }

  private void giveUp(Link link) {
    link.isGivenUp = true;
    Habits.learn(habits.silent, link.topic());
    troubles.put(link.topic(), silenceOf(link.name));
  }

  private String silenceOf(String name) {
    return "%s did not answer within %d ms (--real-wait)".formatted(name, patience.toMillis());
  }

  /** In an order that does not depend on which service, or which pipe, was quicker. */
  private List<Message> takeArrived() {
    List<Message> replies = new ArrayList<>(arrived);
    arrived.clear();
    replies.sort(
        Comparator.comparingInt(Message::link)
            .thenComparingInt(
                reply ->
                    reply.kind() == Kind.DATA || reply.kind() == Kind.END
                        ? reply.number()
                        : Integer.MAX_VALUE));
    return replies;
  }

  /** The deadline is asked for again whenever something comes. */
  private void waitUntil(LongSupplier deadline) {
    waitingSince = System.nanoTime();
    try {
      for (long end = deadline.getAsLong();
          !isClosed && end > System.nanoTime();
          end = deadline.getAsLong()) {
        NANOSECONDS.timedWait(this, end - System.nanoTime());
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      isClosed = true;
    } finally {
      waitedNanos = waitedNanos();
      waitingSince = null;
    }
  }

  private static Halt cutOff() {
    return new Halt(Halt.Reason.CUT_OFF, "the program was waiting for a real service.");
  }

  /** Waits for each service to hang up, so that it is done with this run before the next. */
  @Override
  public void close(List<Message> lastWords) {
    Wires open;
    synchronized (this) {
      open = wires;
      if (open == null) {
        return;
      }
      lastWords.forEach(open::tell);
      links.forEach(
          (number, link) -> {
            if (!link.isCommand && link.isOpen()) {
              Message close = Message.of(Kind.CLOSE, number, 0);
              link.note(close);
              link.isLate = false;
              open.tell(close);
            }
          });
      settle(link -> !link.isCommand);
      isClosed = true;
      notifyAll();
    }
    open.close();
  }
}
