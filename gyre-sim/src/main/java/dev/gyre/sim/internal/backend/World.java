package dev.gyre.sim.internal.backend;

import dev.gyre.sim.internal.schedule.Choice;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Occasion;
import dev.gyre.sim.internal.schedule.Question;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.story.AsyncStack;
import dev.gyre.sim.internal.story.Event;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What all the loops of one run share. */
final class World {
  /** Beyond this many ready things, moving each to the front is not worth a run. */
  private static final int MOST_PICKS = 8;

  final Settings settings;
  final Chooser chooser;
  final Narrator narrator;
  final Gates gates = new Gates();
  final VirtualClock clock;
  final Alarms alarms;
  final SimulatedBackend.Surroundings surroundings;
  final Cluster cluster;
  final Scheduler scheduler;
  final Door door = new Door(this);

  /** Those that the run has started, and that have not left. Safe from any thread. */
  final List<ProgramThread> threads = new CopyOnWriteArrayList<>();

  /** How many of each kind, such as "worker", there have been. */
  final Map<String, Integer> threadsStarted = new HashMap<>();

  Watcher watcher = new Watcher() {};
  boolean checksMisuse;

  /** How many callbacks have started. It tells which of two things has been ready for longer. */
  long callbacks;

  private long serial;
  private @Nullable Halt halt;

  World(Settings settings, Chooser chooser, SimulatedBackend.Surroundings surroundings) {
    this.settings = settings;
    this.chooser = chooser;
    this.surroundings = surroundings;
    narrator = new Narrator(this, surroundings.locator());
    clock = new VirtualClock(gates);
    alarms = new Alarms(clock);
    cluster = new Cluster(this);
    scheduler = new Scheduler(this, new Seat("", AsyncStack.EMPTY, 0, cluster.home));
  }

  /** Numbers things in the order of their making, which runs with one history agree on. */
  long nextSerial() {
    return ++serial;
  }

  Choice ask(
      Question question, String subject, Occasion occasion, int most, Consumer<Choice> offers) {
    try {
      Choice choice = chooser.choose(question, subject, occasion, most, this::situation, offers);
      if (chooser.isRecording() && gates.anyOnShortCut()) {
        choice.markOnShortCut();
      }
      return choice;
    } catch (Halt misfit) {
      throw halt(misfit.reason(), misfit.getMessage());
    }
  }

  /** Chooses which of several things goes next. The default is the first. */
  <T> T pick(String subject, List<T> ready, Function<T, Event> name) {
    if (ready.size() == 1) {
      return ready.get(0);
    }
    List<Event> events =
        narrator.isOn() ? ready.stream().map(name).toList() : List.of(Event.UNTOLD);
    Choice choice =
        ask(
            Question.PICK,
            subject,
            new Occasion(events.get(0), events.subList(1, events.size())),
            ready.size() - 1,
            offers -> {
              IntStream.range(1, Math.min(ready.size(), MOST_PICKS))
                  .forEach(index -> offers.offer(index, Choice.Prospect.FAIR));
              if (ready.size() > MOST_PICKS) {
                chooser.admit("more than " + MOST_PICKS + " things are ready at once");
              }
            });
    T picked = ready.get(choice.answer());
    if (choice.answer() > 0) {
      narrator.tell((passedOver, rival) -> rival + " came before " + passedOver);
    }
    return picked;
  }

  /** Asks which of several faults happens, if any. They count from 1. */
  int askFault(String subject, int kinds) {
    return askFault(subject, Event.UNTOLD, kinds);
  }

  private int askFault(String subject, Event event, int kinds) {
    return ask(
            Question.FAULT,
            subject,
            Occasion.of(event),
            kinds,
            offers -> {
              for (int kind = 1; kind <= kinds; kind++) {
                offers.offer(kind, Choice.Prospect.HIGH);
              }
            })
        .answer();
  }

  boolean isFaulty(String subject, Event event) {
    return settings.faults() && askFault(subject, event, 1) == 1;
  }

  /** Gives the error to throw. It is thrown again wherever the run would go on without it. */
  Halt halt(Halt.Reason reason, String message) {
    if (halt == null) {
      halt = new Halt(reason, message);
      chooser.seal();
    }
    return halt;
  }

  Halt refuse(String what) {
    return halt(Halt.Reason.REFUSED, "a simulated run cannot have " + what + ".");
  }

  void throwIfHalted() {
    if (halt != null) {
      throw halt;
    }
  }

  private long situation() {
    return Chooser.mix(clock.hash(), gates.hash());
  }
}
