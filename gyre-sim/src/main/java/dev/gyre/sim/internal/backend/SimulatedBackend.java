package dev.gyre.sim.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.loop.spi.Network;
import dev.gyre.loop.spi.Pool;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.sim.internal.files.Leftovers;
import dev.gyre.sim.internal.files.PrivateFiles;
import dev.gyre.sim.internal.files.RealFiles;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.story.Event;
import java.io.InputStream;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A backend on which nothing is left to chance: whatever could go two ways is a choice. The public
 * constructor starts a run. Its workers, children and hosts each get another backend in that run.
 */
public final class SimulatedBackend implements Backend {
  /** Code that takes this many steps in one callback is taken to be waiting for the pool. */
  private static final int STEPS_OF_BUSY_WAIT = 200;

  /**
   * What a run has besides its schedule.
   *
   * @param locator null unless the run is to be explained
   * @param mostTurns after how many turns of the loop the run is cut off
   */
  public record Surroundings(
      RealFiles files, InputStream input, Origin.@Nullable Locator locator, long mostTurns) {
    /** For a run that is neither explained nor cut off. */
    public static Surroundings plain(InputStream input) {
      return new Surroundings(new RealFiles(), input, null, Long.MAX_VALUE);
    }
  }

  private final World world;
  private final ProgramThread thread;
  final Seat seat;
  private final Follower follower;
  final PrivateFiles files;
  private final SimulatedPool pool;
  final SimulatedNetwork network;
  private final AtomicBoolean wakeRequested = new AtomicBoolean();
  private @Nullable EventLoop loop;
  private boolean hasBegun;

  public SimulatedBackend(Settings settings, Chooser chooser, Surroundings surroundings) {
    this(new World(settings, chooser, surroundings), null);
    thread.process.descriptors.put(0, new Descriptor.Inlet(surroundings.input()));
  }

  SimulatedBackend(ProgramThread thread) {
    this(thread.seat.machine.world, thread);
  }

  private SimulatedBackend(World world, @Nullable ProgramThread given) {
    this.world = world;
    Machine home = world.cluster.home;
    thread =
        given != null
            ? given
            : new ProgramThread(
                new RunningProcess(home, null), world.scheduler.first, home.random, this);
    seat = thread.seat;
    follower = new Follower(world, seat);
    files = new PrivateFiles(seat.machine.disk, new FileEvents(), thread.process.firstFile);
    pool = new SimulatedPool(world, seat, files);
    network = new SimulatedNetwork(thread, files);
  }

  /** Makes the one loop that runs on this backend, owned by the calling thread. */
  public EventLoop openLoop() {
    EventLoop opened = LoopControl.createLoop(this, world.settings.profile());
    loop = opened;
    LoopControl.of(opened).addObserver(follower);
    if (equals(thread.backend)) {
      boolean isMachinesOwn = seat.turn != null || seat.equals(world.scheduler.first);
      world.watcher.loopOpened(seat.machine.name + (isMachinesOwn ? "" : ", " + seat.name), opened);
    }
    return opened;
  }

  /** Makes this the backend of a Java test, which is never held back and is checked for misuse. */
  public Cluster serveTest(Watcher watcher) {
    world.watcher = watcher;
    world.checksMisuse = true;
    seat.mayLag = false;
    return world.cluster;
  }

  /** Runs every loop until the goal is reached or the time has passed. Returns whether it was. */
  public boolean runUntil(BooleanSupplier goal, Duration most) {
    long end = world.clock.nanosAfter(most);
    while (!goal.getAsBoolean()) {
      if (world.clock.nanos() >= end) {
        return false;
      }
      long wakeNanos = Math.min(end, turn());
      world.watcher.turnEnded();
      seat.isStirred = false;
      if (wakeNanos <= world.clock.nanos()) {
        world.scheduler.giveWay(seat);
      } else {
        world.scheduler.block(seat, () -> seat.isStirred || goal.getAsBoolean(), wakeNanos);
      }
    }
    return true;
  }

  boolean hasLoop() {
    return loop != null;
  }

  EventLoop loop() {
    return requireNonNull(loop);
  }

  /** Runs one turn that does not wait, and says when the next is needed. */
  long turn() {
    seat.isInTurn = true;
    try {
      if (!loop().run(RunMode.NO_WAIT)) {
        return Alarms.NEVER;
      }
    } finally {
      seat.isInTurn = false;
    }
    hasBegun = false; // This reading of the clock is not the program's.
    long millis = LoopControl.of(loop()).millisToSleep();
    hasBegun = true;
    boolean hasNews =
        wakeRequested.get()
            || (seat.isStirred
                && (pool.hasUnfinished() || pool.finishedCount() > 0 || network.hasNews()));
    return world.clock.endOfWait(hasNews ? 0 : millis);
  }

  /** Lets the run have what {@code outside} allows, where it would otherwise refuse everything. */
  public void reach(Outside outside) {
    world.door.leadTo(outside);
  }

  /** Takes note that the program is starting. Earlier readings of the clock are not its own. */
  public void begin() {
    hasBegun = true;
  }

  @Override
  public RandomGenerator random() {
    return thread.random;
  }

  /** Lets time pass, as if the running code had been busy for that long. */
  public void block(Duration time) {
    world.clock.sleep(time);
  }

  /**
   * Takes note that the program is over, before its loop is closed. Throws the {@link Halt} of a
   * run that was halted, or that ended too early for its schedule.
   */
  public void end() {
    world.throwIfHalted();
    world.door.hangUp();
    world.chooser.end();
  }

  /** As {@link #end}, for a process that exits: its unfinished requests still change the files. */
  public void exit() {
    world.throwIfHalted();
    changeFilesAtExit();
    thread.awaitOrphans();
    end();
  }

  void changeFilesAtExit() {
    pool.changeFilesAtExit();
  }

  public Leftovers leftovers() {
    return files.leftovers();
  }

  @Override
  public String name() {
    return "sim";
  }

  @Override
  public long nowNanos() {
    if (hasBegun && !pool.isPerforming()) {
      if (follower.isProgramRunning()) {
        chargeStep();
      }
      follower.beforeClockIsRead();
    }
    return world.clock.nanos();
  }

  @Override
  public long peekNanos() {
    return world.clock.nanos();
  }

  @Override
  public boolean hasSimulatedClock() {
    return true;
  }

  @Override
  public SimulatedThread simulatedThread() {
    return thread;
  }

  @Override
  public boolean checksMisuse() {
    return world.checksMisuse;
  }

  @Override
  public long epochMillis() {
    nowNanos();
    return seat.machine.now().toEpochMilli();
  }

  @Override
  public void poll(long timeoutMillis, Runnable woken) {
    world.door.polled();
    world.gates.pollStarted();
    world.clock.step();
    long wakeNanos = world.clock.endOfWait(timeoutMillis);
    boolean hasSlept = false;
    do {
      world.scheduler.takeWakeUps();
      pool.finishAllThatCan();
      List<Source> ready = network.ready();
      int found = ready.size() + pool.finishedCount();
      seat.isStirred = found > 0; // What is reported may leave more behind it.
      boolean mayWait = timeoutMillis != 0 && !wakeRequested.get();
      if (mayWait && found == 1) {
        world.scheduler.cameAlone(wakeNanos);
      }
      if (!mayWait || found > 0) {
        if (!hasSlept) {
          world.scheduler.giveWay(seat);
        }
        report(ready, woken);
        return;
      }
      hasSlept = true;
    } while (world.scheduler.sleep(seat, wakeNanos));
  }

  private void report(List<Source> ready, Runnable woken) {
    boolean wasWoken = wakeRequested.get();
    boolean hasFixedOrder = ready.stream().filter(Source::isLocal).count() > 1;
    if (hasFixedOrder) {
      world.chooser.admit("Unix sockets that are ready together keep one order");
    }
    if (pool.finishedCount() > 0) {
      // The pool is slower than the loopback, so it loses a tie.
      ready.add(new FinishedRequests());
      ready.sort(Comparator.comparingLong(Source::since));
    }
    while (!ready.isEmpty()) {
      Source next = hasFixedOrder ? ready.get(0) : world.pick("poll", ready, Source::event);
      ready.remove(next);
      if (next instanceof SimulatedSocket socket) {
        world.chooser.observe(socket.serial);
      }
      next.report();
    }
    if (wasWoken) {
      wakeRequested.set(false);
      woken.run();
    }
  }

  /** Returns whether the callback seems to be waiting for something. */
  private boolean chargeStep() {
    if (follower.step() <= STEPS_OF_BUSY_WAIT) {
      return false;
    }
    pool.finishAllThatCan();
    world.scheduler.giveWay(seat);
    return true;
  }

  /** Comes before a call whose effect another thread or process could see, or be waited for in. */
  void shareMachine(String call) {
    Event event = world.narrator.call(call, "`" + call + "`");
    shareMachine(event);
    world.narrator.happensQuietly(event);
  }

  private void shareMachine(Event call) {
    if (hasBegun && thread.process.kernel.threads > 1 && !pool.isPerforming() && !chargeStep()) {
      world.scheduler.offerPause(seat, call);
    }
  }

  @Override
  public void wakeup() {
    if (!wakeRequested.getAndSet(true)) {
      world.scheduler.wake(seat);
    }
  }

  @Override
  public Pool pool() {
    return pool;
  }

  @Override
  public FileBackend files() {
    return files;
  }

  @Override
  public Network network() {
    return network;
  }

  @Override
  public ProcessBackend processes() {
    return new OwnProcess(thread);
  }

  @Override
  public List<InetAddress> lookup(String host) {
    Machine machine = world.cluster.named(host);
    if (machine != null) {
      return List.of(machine.address);
    } else if (host.matches("(?i)(.*\\.)?localhost\\.?")) {
      return List.of(Ports.LOOPBACK);
    }
    return world.door.lookup(host);
  }

  @Override
  public String reverseLookup(InetAddress address) {
    Machine machine = world.cluster.at(address);
    if (machine != null) {
      return machine.name;
    } else if (address.isLoopbackAddress()) {
      return "localhost";
    }
    throw world.refuse("a lookup of the outside host " + address.getHostAddress());
  }

  @Override
  public void close() {
    files.close();
    if (seat.equals(world.scheduler.first) && equals(thread.backend)) {
      world.chooser.seal();
      world.threads.forEach(other -> other.stop(ProgramThread.KILLED));
      world.threads.forEach(other -> world.scheduler.finish(other.seat));
    }
  }

  /** One descriptor tells of all finished requests, so no socket comes between two of them. */
  private final class FinishedRequests implements Source {
    @Override
    public Event event() {
      return pool.firstFinishedEvent();
    }

    @Override
    public long since() {
      return pool.firstFinishedSince();
    }

    @Override
    public void report() {
      pool.reportFinished();
    }
  }

  private final class FileEvents implements PrivateFiles.Surroundings {
    private @Nullable FileOperation<?> last;

    @Override
    public void before(FileOperation<?> operation) {
      Event event = pool.eventOf(operation);
      if (thread.process.kernel.hasCrashed) {
        throw operation.failure(ErrorCode.EIO);
      } else if (thread.process.kernel.threads > 1 && !pool.isPerforming()) {
        // The same call twice running is how a program waits for a file.
        boolean isRepeat = operation.footprint().path(0) != null && operation.equals(last);
        if (isRepeat || files.reachOf(operation).concernsOthers()) {
          shareMachine(event);
        }
        last = operation;
      }
      // Otherwise the search for a module would cost more time in a deeper folder.
      if (!pool.isPerforming() && pool.hasUnfinished()) {
        chargeStep();
      }
      pool.before(operation, event, follower.isLoopRunning());
    }

    @Override
    public void failed(FileOperation<?> operation, ErrorCode code) {
      pool.failed(code);
      if (follower.isLoopRunning()) {
        world.chooser.feature(
            Chooser.mix(operation.footprint().toString().hashCode(), code.name().hashCode()));
      }
    }

    @Override
    public int umask() {
      return thread.process.umask;
    }

    @Override
    public void watchStarted() {
      world.chooser.admit("a file watcher's events keep one order");
    }

    @Override
    public Error refuse(String what) {
      return world.refuse(what);
    }
  }
}
