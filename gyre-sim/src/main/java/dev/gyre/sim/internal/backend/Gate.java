package dev.gyre.sim.internal.backend;

import dev.gyre.sim.internal.schedule.Choice;
import dev.gyre.sim.internal.schedule.Choice.Prospect;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Hold;
import dev.gyre.sim.internal.schedule.Occasion;
import dev.gyre.sim.internal.schedule.Question;
import dev.gyre.sim.internal.story.Event;
import org.jspecify.annotations.Nullable;

/** Stands between the loop and one thing that is ready for it, and may hold that thing back. */
final class Gate {
  /**
   * How to speak of the thing.
   *
   * @param subject its word in a schedule
   * @param verb what it does when it comes, such as "finished"
   */
  record Wording(String subject, Event event, String verb) {}

  private final World world;

  /** Whose loop the thing is for. */
  final Seat seat;

  private final Wording wording;
  private final long serial;
  private final boolean isRequest;
  final long limitMillis;
  private Hold hold = Hold.NONE;
  private long askedInPoll;
  private boolean open;
  private @Nullable Choice lastChoice;
  private @Nullable Story story;

  Gate(World world, Seat seat, Wording wording, long serial, boolean isRequest) {
    this.world = world;
    this.seat = seat;
    this.wording = wording;
    this.serial = serial;
    this.isRequest = isRequest;
    limitMillis = world.clock.millis() + world.settings.maxDelayMillis();
  }

  boolean passes() {
    if (open) {
      return true;
    } else if (world.chooser.isSealed() || seat.isOver || world.clock.millis() > limitMillis) {
      open();
    } else if (hold == Hold.NONE || (hold == Hold.ONE_TURN && askedInPoll < world.gates.polls())) {
      ask();
    }
    return open;
  }

  Event event() {
    return wording.event();
  }

  boolean isOpen() {
    return open;
  }

  Hold hold() {
    return hold;
  }

  void open() {
    lift();
    open = true;
  }

  /** Ends the hold, though the next question may start another. */
  void lift() {
    if (hold != Hold.NONE) {
      hold = Hold.NONE;
      if (story != null && !world.chooser.isSealed()) {
        story.end();
      }
      world.gates.release(this);
    }
  }

  /** Offers to let the request take effect on time, and hold only its report. */
  void offerLateReport() {
    if (lastChoice != null && lastChoice.alternatives().containsKey(Hold.UNTIL_IDLE.answer())) {
      lastChoice.offer(Hold.REPORT_UNTIL_IDLE.answer(), Prospect.FAIR);
    }
    if (lastChoice != null && lastChoice.alternatives().containsKey(Hold.UNTIL_LAST.answer())) {
      lastChoice.offer(Hold.REPORT_UNTIL_LAST.answer(), Prospect.FAIR);
    }
  }

  /** With nothing else to happen first, these holds would end as soon as they began. */
  void withdrawVainHolds(boolean timerCouldFire) {
    if (lastChoice != null) {
      lastChoice.withdraw(Hold.UNTIL_IDLE.answer());
      if (!timerCouldFire) {
        lastChoice.withdraw(Hold.ONE_TURN.answer());
        lastChoice.withdraw(Hold.UNTIL_LAST.answer());
      }
    }
  }

  /** Hears what went first. */
  void overtakenBy(Event event, boolean onSameFile) {
    if (story != null && !world.chooser.isSealed() && !event.equals(event())) {
      story.hear(event, onSameFile);
    }
  }

  long hash() {
    return Chooser.mix(Chooser.mix(Chooser.mix(0, serial), hold.answer()), limitMillis);
  }

  private void ask() {
    lift();
    if (!world.chooser.isActive()) {
      open = true;
      return;
    }
    askedInPoll = world.gates.polls();
    Hold last = isRequest ? Hold.REPORT_UNTIL_LAST : Hold.UNTIL_LAST;
    // A further question has its own subject, so that a hold does not renumber later labels.
    String subject = lastChoice == null ? wording.subject() : wording.subject() + "-again";
    lastChoice =
        world.ask(Question.HOLD, subject, Occasion.of(event()), last.answer(), this::offerHolds);
    hold = Hold.of(lastChoice.answer());
    open = hold == Hold.NONE;
    world.gates.asked(this);
    if (!open && world.narrator.isOn()) {
      story =
          new Story(
              hold.holdsOnlyReport() ? "took effect at once, but called back" : wording.verb());
    }
  }

  private void offerHolds(Choice choice) {
    choice.offer(Hold.UNTIL_LAST.answer(), lastChoice == null ? Prospect.HIGH : Prospect.LOW);
    if (lastChoice == null) {
      choice.offer(Hold.UNTIL_IDLE.answer(), Prospect.HIGH);
    }
    choice.offer(Hold.ONE_TURN.answer(), Prospect.FAIR);
  }

  /** Keeps the narrator told of the likeliest rival of one hold. */
  private final class Story {
    private final int deviation;
    private boolean hasEnded;
    private @Nullable Event lastAhead;
    private @Nullable Event firstOnSameFile;

    Story(String verb) {
      deviation =
          world.narrator.tell(
              (held, rival) ->
                  held + " " + verb + (rival.isEmpty() ? " a turn late" : " after " + rival));
    }

    void hear(Event event, boolean onSameFile) {
      if (!onSameFile) {
        lastAhead = event;
      } else if (firstOnSameFile == null) {
        firstOnSameFile = event;
      }
      tell();
    }

    void end() {
      hasEnded = true;
      tell();
    }

    private void tell() {
      // What touches the file of a request that never finished is only the program cleaning up.
      Event rival =
          firstOnSameFile != null && (hasEnded || lastAhead == null) ? firstOnSameFile : lastAhead;
      if (rival != null) {
        world.narrator.setRival(deviation, rival);
      }
    }
  }
}
