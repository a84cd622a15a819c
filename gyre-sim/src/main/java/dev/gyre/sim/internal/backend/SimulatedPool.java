package dev.gyre.sim.internal.backend;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DescriptorOperation.Write;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.loop.spi.Pool;
import dev.gyre.loop.spi.Work;
import dev.gyre.sim.internal.files.PrivateFiles;
import dev.gyre.sim.internal.files.Reach;
import dev.gyre.sim.internal.schedule.Choice.Prospect;
import dev.gyre.sim.internal.schedule.Occasion;
import dev.gyre.sim.internal.schedule.Question;
import dev.gyre.sim.internal.story.Event;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Four pool threads, played by the loop's own. A request takes effect as late as it can: just
 * before it finishes. Whether it did so sooner is asked only when something else is about to touch
 * the same file, so orders that differ in nothing else are never told apart.
 */
final class SimulatedPool implements Pool {
  private static final int THREADS = 4;

  /** libuv keeps half of its threads free of name lookups. */
  private static final int LOOKUP_THREADS = 2;

  /** How far back a search looks for requests whose effect and report are worth parting. */
  private static final int RECENT = 32;

  private final World world;
  private final Seat seat;
  private final PrivateFiles files;
  private final Map<Work, Job> unfinished = new LinkedHashMap<>();
  private final ArrayDeque<Job> finished = new ArrayDeque<>();
  private final ArrayDeque<Job> recent = new ArrayDeque<>();
  private long newestBegun;
  private @Nullable Job performing;
  private @Nullable Job reporting;

  SimulatedPool(World world, Seat seat, PrivateFiles files) {
    this.world = world;
    this.seat = seat;
    this.files = files;
  }

  @Override
  public void submit(Work work) {
    Job job = new Job(work);
    unfinished.put(work, job);
    world.scheduler.stir(seat);
    world.chooser.feature(job.subject.hashCode());
  }

  @Override
  public boolean cancel(Work work) {
    Job job = unfinished.get(work);
    // The queue is first in, first out: work that a later one has passed is on a thread.
    if (job == null || job.serial <= newestBegun) {
      return false;
    }
    job.gate.open();
    unfinished.remove(work);
    return finished.add(job);
  }

  @Override
  public List<Work> waiting() {
    return List.copyOf(unfinished.keySet());
  }

  boolean isPerforming() {
    return performing != null;
  }

  boolean hasUnfinished() {
    return !unfinished.isEmpty();
  }

  int finishedCount() {
    return finished.size();
  }

  Event firstFinishedEvent() {
    return finished.element().event;
  }

  long firstFinishedSince() {
    return finished.element().submittedIn;
  }

  /** Finishes every request that is not held back, or queued behind four that are. */
  void finishAllThatCan() {
    for (List<Job> able = ableToFinish(); !able.isEmpty(); able = ableToFinish()) {
      Job next = world.pick("request", able, job -> job.event);
      takeEffect(next);
      unfinished.remove(next.work);
      finished.add(next);
      world.chooser.observe(next.serial);
    }
  }

  /** Node's exit waits for the pool to work off its queue, though nothing is called back. */
  void changeFilesAtExit() {
    for (Job job : List.copyOf(unfinished.values())) {
      FileOperation<?> operation = job.work.fileOperation();
      if (operation != null && operation.footprint().changes()) {
        takeEffect(job);
      }
    }
  }

  void reportFinished() {
    try {
      for (int left = finished.size(); left > 0; left--) {
        reporting = finished.remove();
        world.narrator.happens(reporting.event, reporting.error);
        reporting.work.report();
      }
    } finally {
      reporting = null;
    }
  }

  /** Names an operation that is about to take effect. */
  Event eventOf(FileOperation<?> operation) {
    return performing == null ? name(operation) : performing.event;
  }

  private Event name(FileOperation<?> operation) {
    return world.narrator.isOn()
        ? world.narrator.onFiles(operation.footprint().syscall(), files.pathsOf(operation))
        : Event.UNTOLD;
  }

  void failed(ErrorCode code) {
    if (performing != null) {
      performing.error = code.name();
    }
  }

  /** Hears of every file operation, a request's or a synchronous one, before it takes effect. */
  void before(FileOperation<?> operation, Event event, boolean isLoopRunning) {
    Job job = performing;
    if (job == null) {
      world.narrator.happensQuietly(event);
    }
    boolean noting = isLoopRunning && world.chooser.isRecording();
    if (noting || (hasUnfinished() && (world.chooser.isActive() || world.narrator.isOn()))) {
      Reach reach = files.reachOf(operation);
      letOthersGoFirst(event, reach);
      if (noting) {
        offerLateReports(reach, job == null ? reporting : job);
        if (job != null && job.work.fileOperation() != null) {
          job.reach = reach;
        }
      }
    }
    // A failed close would still release the descriptor, and programs can do nothing about it.
    if (job != null && !(operation instanceof Close) && world.isFaulty(job.subject, event)) {
      ErrorCode code = operation instanceof Write ? ErrorCode.ENOSPC : ErrorCode.EIO;
      world.narrator.tell((request, none) -> request + " failed with " + code);
      throw operation.failure(code);
    }
  }

  private void letOthersGoFirst(Event event, Reach reach) {
    if (performing == null && unfinished.size() > THREADS) {
      world.chooser.admit("a synchronous file call is made while requests queue for the pool");
    }
    for (Job other : onThreads()) {
      FileOperation<?> others = other.work.fileOperation();
      if (other.begun || (others != null && !files.reachOf(others).meets(reach))) {
        continue;
      }
      Prospect prospect = others == null ? Prospect.LOW : Prospect.HIGH;
      Occasion occasion = new Occasion(other.event, List.of(event));
      if (world
              .ask(Question.OVERTAKE, other.subject, occasion, 1, to -> to.offer(1, prospect))
              .answer()
          == 1) {
        world.narrator.tell((request, rival) -> request + " took effect before " + rival);
        world.narrator.takesEffectEarly(other.event);
        takeEffect(other);
      } else {
        other.gate.overtakenBy(event, /* onSameFile= */ others != null);
      }
    }
  }

  private void offerLateReports(Reach reach, @Nullable Job asker) {
    Set<Job> causes = new HashSet<>();
    for (Job cause = asker; cause != null && causes.size() <= RECENT; cause = cause.parent) {
      causes.add(cause);
    }
    for (Job earlier : recent) {
      if (!causes.contains(earlier) && earlier.reach.meets(reach)) {
        earlier.gate.offerLateReport();
      }
    }
  }

  private List<Job> onThreads() {
    List<Job> jobs = new ArrayList<>();
    int lookups = 0;
    for (Job job : unfinished.values()) {
      if (jobs.size() == THREADS || (job.isLookup() && ++lookups > LOOKUP_THREADS)) {
        break;
      }
      jobs.add(job);
    }
    return jobs;
  }

  private List<Job> ableToFinish() {
    List<Job> able = new ArrayList<>();
    for (Job job : onThreads()) {
      if (job.gate.passes()) {
        able.add(job);
      } else if (job.gate.hold().holdsOnlyReport()) {
        world.narrator.takesEffectEarly(job.event);
        takeEffect(job);
      }
    }
    return able;
  }

  private void takeEffect(Job job) {
    if (job.begun) {
      return;
    }
    job.begun = true;
    world.narrator.takesEffect(job.event);
    newestBegun = Math.max(newestBegun, job.serial);
    Job interrupted = performing;
    performing = job;
    job.work.perform();
    performing = interrupted;
    world.throwIfHalted();
    world.chooser.observe(-job.serial);
    if (world.chooser.isRecording()) {
      if (job.work.fileOperation() == null) {
        job.gate.offerLateReport(); // It may share memory with the callbacks.
      }
      recent.add(job);
      if (recent.size() > RECENT) {
        recent.remove();
      }
    }
  }

  private final class Job {
    final Work work;
    final long serial = world.nextSerial();
    final long submittedIn = world.callbacks;

    /** The request whose callback made this one. */
    final @Nullable Job parent = world.chooser.isRecording() ? reporting : null;

    final String subject;
    final Event event;
    final Gate gate;
    Reach reach = Reach.ANYTHING;
    boolean begun;
    String error = "";

    Job(Work work) {
      this.work = work;
      FileOperation<?> operation = work.fileOperation();
      subject =
          operation == null ? work.describe().split(" ", 2)[0] : operation.footprint().syscall();
      event =
          operation == null ? world.narrator.call(subject, "`" + subject + "`") : name(operation);
      gate = new Gate(world, seat, new Gate.Wording(subject, event, "finished"), serial, true);
    }

    boolean isLookup() {
      return subject.equals("getaddrinfo") || subject.equals("getnameinfo");
    }
  }
}
