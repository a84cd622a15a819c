package dev.gyre.sim.internal.backend;

import dev.gyre.loop.Timeout;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.sim.internal.schedule.Departures;
import dev.gyre.sim.internal.story.AsyncStack;
import dev.gyre.sim.internal.story.Event;
import dev.gyre.sim.internal.story.EventName;
import dev.gyre.sim.internal.story.Frame;
import dev.gyre.sim.internal.story.Happening;
import dev.gyre.sim.internal.story.Journal;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Names a run's events in the program's terms, and tells of them in its journal. With no locator it
 * does nothing, and every event is {@link Event#UNTOLD}.
 */
final class Narrator {
  private final World world;
  private final Origin.@Nullable Locator locator;
  private final Departures departures;
  private final Journal journal;
  private final IdentityHashMap<Object, AsyncStack> stacks = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Event> timers = new IdentityHashMap<>();
  private Event latest = Event.START;

  Narrator(World world, Origin.@Nullable Locator locator) {
    this.world = world;
    this.locator = locator;
    departures = world.chooser.departures();
    journal = departures.journal();
    if (locator != null) {
      journal.open();
      journal.make(Event.START.name());
    }
  }

  boolean isOn() {
    return locator != null;
  }

  void scheduled(CallbackQueue queue, Object source) {
    if (!isOn()) {
      return;
    }
    AsyncStack stack = stacks.computeIfAbsent(source, first -> stack());
    if (queue == CallbackQueue.IMMEDIATE) {
      timers.put(source, event("immediate", "", "the immediate", "", stack, AsyncStack.EMPTY));
    } else if (queue == CallbackQueue.TIMER && !timers.containsKey(source)) {
      String delay = source instanceof Timeout timeout ? timeout.delay().toMillis() + " ms" : "";
      String title = delay.isEmpty() ? "the timer" : "the " + delay + " timer";
      timers.put(source, event("timer", delay, title, "", stack, AsyncStack.EMPTY));
    }
  }

  void callbackStarted(CallbackQueue queue, Object source) {
    if (!isOn()) {
      return;
    }
    boolean isOnce = queue == CallbackQueue.TICK || queue == CallbackQueue.MICROTASK;
    AsyncStack cause = isOnce ? stacks.remove(source) : stacks.get(source);
    Event timer = timers.remove(source);
    if (timer != null) {
      happens(timer, "");
    }
    AsyncStack stack = cause == null ? AsyncStack.EMPTY : cause;
    world.scheduler.current().cause =
        isOnce || queue == CallbackQueue.CLOSE ? stack : stack.causedBy(latest);
  }

  /** Until then the cause stays, for the promise jobs of a {@code vm} context, which go unheard. */
  void drainEnded() {
    if (isOn()) {
      world.scheduler.current().cause = AsyncStack.EMPTY;
    }
  }

  /** The running code, and what led to it. */
  AsyncStack stack() {
    return locator == null ? AsyncStack.EMPTY : under(locator.locate());
  }

  /** Names a file operation that the running code asks for. */
  Event onFiles(String syscall, List<String> paths) {
    if (locator == null) {
      return Event.UNTOLD;
    }
    PathNames names = new PathNames(locator, paths);
    String shown = names.shortened();
    String title = "the `" + syscall + "`" + (shown.isEmpty() ? "" : " of " + shown);
    return event(
        syscall, names.portable(), title, String.join(" to ", paths), stack(), AsyncStack.EMPTY);
  }

  /** Names any other call that is under way, by the program's text if that says more. */
  Event call(String operation, String otherwise) {
    if (locator == null) {
      return Event.UNTOLD;
    }
    Origin origin = locator.locate();
    String title = "the " + (origin.call().isEmpty() ? otherwise : "`" + origin.call() + "`");
    return event(operation, "", title, "", under(origin), AsyncStack.EMPTY);
  }

  /** Names something that is being made, such as a socket. */
  Event thing(String noun) {
    return isOn() ? event(noun, "", "the " + noun, "", stack(), AsyncStack.EMPTY) : Event.UNTOLD;
  }

  /** Names the server's end of a connection. */
  Event connectionTo(Event server) {
    return isOn()
        ? event("connection", "", server.title(), "", server.stack(), AsyncStack.EMPTY)
        : Event.UNTOLD;
  }

  /**
   * Names what comes to a socket.
   *
   * @param what how its title starts, such as "the input of"
   */
  Event at(SimulatedSocket socket, String operation, Supplier<String> what, AsyncStack sender) {
    if (!isOn()) {
      return Event.UNTOLD;
    }
    EventName name = socket.place.name();
    return made(
        new EventName(
            operation,
            name.operation() + " " + name.nth(),
            name.file(),
            name.function(),
            socket.network.seat.name,
            1),
        what.get() + " " + socket.place.title(),
        socket.describeAddress(),
        socket.place.stack(),
        sender);
  }

  /**
   * Names what passes between a socket and a real service, by the code that last wrote to it. The
   * bytes are not quoted, as they may be secret.
   *
   * @param what "request", "reply" or "end"
   */
  Event beyond(SimulatedSocket socket, String what, AsyncStack writer) {
    if (!isOn()) {
      return Event.UNTOLD;
    }
    Event onSocket =
        at(socket, what, () -> "the " + what.replace("reply", "data") + " on", AsyncStack.EMPTY);
    return writer.origin().isEmpty()
        ? onSocket
        : new Event(
            onSocket.name(),
            switch (what) {
              case "request" -> "the request";
              case "reply" -> "the reply to the request";
              default -> "the end that followed the request";
            },
            onSocket.target(),
            writer,
            AsyncStack.EMPTY);
  }

  /** Names the next time that a thread or a host runs. */
  Event turnOf(Seat seat) {
    return isOn()
        ? made(
            new EventName("loop", "", "", "", seat.name, 1),
            seat.name.isEmpty() ? "the main loop" : "the loop",
            "",
            seat.origin,
            AsyncStack.EMPTY)
        : Event.UNTOLD;
  }

  Event timer(Object timer) {
    return timers.getOrDefault(timer, Event.UNTOLD);
  }

  /** The last event that the program has heard of. */
  Event latest() {
    return isOn() ? latest : Event.UNTOLD;
  }

  void takesEffect(Event event) {
    if (isOn()) {
      journal.began(event);
    }
  }

  /** Shows an effect that comes apart from its request's end. */
  void takesEffectEarly(Event event) {
    if (isOn() && journal.lifeOf(event.name()).began() == Journal.NEVER) {
      journal.note(
          new Happening(
              event, world.clock.millis(), "is done, and calls back later", /* isCall= */ false));
    }
  }

  /** Puts an event in the run's order, ahead of all that is held. */
  void happens(Event event, String error) {
    if (isOn() && !world.chooser.isSealed()) {
      journal.ended(new Happening(event, world.clock.millis(), error, /* isCall= */ false));
      latest = event;
      world.scheduler.current().cause = event.stack().causedBy(event);
      world.gates.overtakenBy(event);
    }
  }

  /** As {@link #happens}, for what is of interest only if it races. */
  void happensQuietly(Event event) {
    if (isOn() && !world.chooser.isSealed()) {
      journal.ended(new Happening(event, world.clock.millis(), "", /* isCall= */ true));
      world.gates.overtakeThreads(event);
    }
  }

  /** Words the deviation that has just been made, and gives its number. */
  int tell(BinaryOperator<String> wording) {
    if (isOn() && departures.latest() >= 0) {
      departures.word(departures.latest(), wording);
    }
    return departures.latest();
  }

  void tell(Supplier<String> sentence) {
    tell((event, rival) -> sentence.get());
  }

  /** Says what a deviation set its event against, which for a hold shows only later. */
  void setRival(int deviation, Event rival) {
    if (isOn() && !rival.equals(Event.UNTOLD)) {
      departures.setRival(deviation, rival);
    }
  }

  private AsyncStack under(Origin origin) {
    return world.scheduler.current().cause.under(origin.stack());
  }

  private Event event(
      String operation,
      String subject,
      String title,
      String target,
      AsyncStack stack,
      AsyncStack sender) {
    Optional<Frame> origin = stack.origin();
    String file = origin.map(Frame::module).orElse("");
    String function = origin.map(Frame::function).orElse("");
    String host = world.scheduler.current().name;
    return made(
        new EventName(operation, subject, file, function, host, 1), title, target, stack, sender);
  }

  private Event made(
      EventName name, String title, String target, AsyncStack stack, AsyncStack sender) {
    return new Event(journal.make(name), title, target, stack, sender);
  }
}
