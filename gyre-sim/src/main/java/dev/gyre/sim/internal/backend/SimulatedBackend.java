package dev.gyre.sim.internal.backend;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.loop.spi.Network;
import dev.gyre.loop.spi.Pool;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.sim.internal.files.Leftovers;
import dev.gyre.sim.internal.files.PrivateFiles;
import dev.gyre.sim.internal.files.RealFiles;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Settings;
import java.io.InputStream;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A backend on which nothing is left to chance: whatever could go two ways is a choice. */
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
  private final Follower follower;
  private final PrivateFiles files;
  private final SimulatedPool pool;
  private final SimulatedNetwork network;
  private final RandomGenerator random;
  private final AtomicBoolean wakeRequested = new AtomicBoolean();
  private boolean hasBegun;

  public SimulatedBackend(Settings settings, Chooser chooser, Surroundings surroundings) {
    world = new World(settings, chooser, new Narrator(surroundings.locator()));
    follower = new Follower(world, surroundings.mostTurns());
    SplittableRandom seeded = new SplittableRandom(settings.seed());
    files = new PrivateFiles(surroundings.files(), new FileEvents(), seeded.split());
    random = seeded;
    pool = new SimulatedPool(world, files::reachOf);
    network = new SimulatedNetwork(world, files, surroundings.input());
  }

  /** Makes the one loop that runs on this backend, owned by the calling thread. */
  public EventLoop openLoop() {
    EventLoop loop = LoopControl.createLoop(this, world.settings.profile());
    LoopControl.of(loop).addObserver(follower);
    return loop;
  }

  /** Takes note that the program is starting. Earlier readings of the clock are not its own. */
  public void begin() {
    hasBegun = true;
  }

  @Override
  public RandomGenerator random() {
    return random;
  }

  /** Lets time pass, as if the running code had been busy for that long. */
  public void block(Duration time) {
    world.clock.sleep(time);
  }

  /** Gives the error that ends the run because it cannot have this, such as "a child process". */
  public Halt refuse(String what) {
    return world.refuse(what);
  }

  /**
   * Takes note that the program is over, before its loop is closed. Throws the {@link Halt} of a
   * run that was halted, or that ended too early for its schedule.
   */
  public void end() {
    world.throwIfHalted();
    world.chooser.end();
  }

  /** As {@link #end}, for a process that exits: its unfinished requests still change the files. */
  public void exit() {
    world.throwIfHalted();
    pool.changeFilesAtExit();
    end();
  }

  public Leftovers leftovers() {
    return files.leftovers();
  }

  /** One sentence for each deviation, if the run had a locator. */
  public List<String> explanation() {
    return world.narrator.sentences();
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
  public long epochMillis() {
    nowNanos();
    return world.clock.instant().toEpochMilli();
  }

  @Override
  public void poll(long timeoutMillis, Runnable woken) {
    world.gates.pollStarted();
    world.clock.step();
    long wakeMillis =
        timeoutMillis == FOREVER ? Long.MAX_VALUE : world.clock.millis() + timeoutMillis;
    List<Source> ready;
    boolean mustWait;
    do {
      pool.finishAllThatCan();
      ready = network.ready();
      mustWait = timeoutMillis != 0 && !wakeRequested.get();
      int found = ready.size() + pool.finishedCount();
      if (mustWait && found == 1) {
        world.gates.cameAlone(wakeMillis);
      }
      mustWait &= found == 0;
    } while (mustWait && world.gates.releaseOneBefore(wakeMillis));

    if (!mustWait) {
      report(ready, woken);
    } else if (timeoutMillis != FOREVER) {
      world.clock.sleep(Duration.ofMillis(timeoutMillis));
    } else {
      throw world.halt(
          Halt.Reason.WAITS_FOR_EVER,
          "the loop would wait for ever: a handle keeps it alive, but nothing is left to wake it.");
    }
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
      Source next = hasFixedOrder ? ready.get(0) : world.pick("poll", ready, Source::name);
      ready.remove(next);
      if (next instanceof SimulatedSocket socket) {
        world.chooser.observe(socket.serial);
        world.gates.overtakenBy(socket.name());
      }
      next.report();
    }
    if (wasWoken) {
      wakeRequested.set(false);
      woken.run();
    }
  }

  private void chargeStep() {
    if (follower.step() > STEPS_OF_BUSY_WAIT && pool.hasUnfinished()) {
      pool.finishAllThatCan();
    }
  }

  @Override
  public void wakeup() {
    wakeRequested.set(true);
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
    return new OwnProcess(world);
  }

  @Override
  public List<InetAddress> lookup(String host) {
    if (host.matches("(?i)(.*\\.)?localhost\\.?")) {
      return List.of(Ports.LOOPBACK);
    }
    throw world.refuse("a lookup of the outside host " + host);
  }

  @Override
  public String reverseLookup(InetAddress address) {
    if (address.isLoopbackAddress()) {
      return "localhost";
    }
    throw world.refuse("a lookup of the outside host " + address.getHostAddress());
  }

  @Override
  public void close() {
    files.close();
  }

  /** One descriptor tells of all finished requests, so no socket comes between two of them. */
  private final class FinishedRequests implements Source {
    @Override
    public String name() {
      return pool.firstFinishedName();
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
    @Override
    public Instant now() {
      return world.clock.instant();
    }

    @Override
    public void before(FileOperation<?> operation) {
      // Otherwise the search for a module would cost more time in a deeper folder.
      if (!pool.isPerforming() && pool.hasUnfinished()) {
        chargeStep();
      }
      pool.before(operation, follower.isLoopRunning());
    }

    @Override
    public void failed(FileOperation<?> operation, ErrorCode code) {
      if (follower.isLoopRunning()) {
        world.chooser.feature(
            Chooser.mix(operation.footprint().toString().hashCode(), code.name().hashCode()));
      }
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
