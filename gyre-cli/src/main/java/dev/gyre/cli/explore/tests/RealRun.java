package dev.gyre.cli.explore.tests;

import static java.util.Objects.requireNonNull;

import dev.gyre.cli.explore.results.TestError;
import dev.gyre.cli.explore.runners.TestProgram;
import dev.gyre.cli.explore.runners.TestRun;
import dev.gyre.cli.program.BoundedRun;
import dev.gyre.cli.program.LoopbackServers;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.node.runtime.AddressBook;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Policy;
import dev.gyre.sim.internal.files.Disk;
import dev.gyre.sim.internal.files.PrivateFiles;
import dev.gyre.sim.internal.files.RealFiles;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Strategy;
import dev.gyre.sim.internal.search.Abandoned;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletionException;

/**
 * Runs a test once on the real clock, pool and loopback, to tell its own faults from the
 * simulation's. What it writes stays in memory, and it reaches no server but its own.
 */
final class RealRun implements Policy, PrivateFiles.Surroundings {
  /** So that a loaded machine does not trip the runner's time-outs. */
  private static final long GRACE_MILLIS = 10_000;

  private static final int FIRST_DESCRIPTOR = 3;

  private final Policy outer;
  private final LoopbackServers servers = new LoopbackServers();
  private final Disk disk =
      new Disk(new RealFiles(), Instant::now, new SplittableRandom(0), /* canCrash= */ false);
  private volatile boolean wasRefused;

  private RealRun(Policy outer) {
    this.outer = outer;
  }

  /** Whether it fails there too, and for the same cause. */
  static boolean confirms(Job job, TestProgram program, TestError simulated) {
    NodeOptions options = job.programs().get().stdio(new Complaints());
    Chooser unasked = new Chooser(Strategy.replaying(List.of()), /* recording= */ false);
    TestRun test = program.start(job.project(), options, unasked, () -> GRACE_MILLIS);
    RealRun real = new RealRun(options.policy());
    options.policy(real).fileView(unused -> real.privateFiles());
    try {
      BoundedRun.Ending ending = job.runs().bounded(options);
      TestError error = test.errorAfter(ending.exitCode(), ending.stopReason());
      return ending.stopReason() == null
          && !real.wasRefused
          && error != null
          && error.cause().equals(simulated.cause());
    } catch (Abandoned outOfTime) {
      return false;
    } catch (CompletionException e) {
      if (e.getCause() instanceof Halt) {
        return false;
      }
      throw e;
    }
  }

  /** The layer is made for one thread, and a real pool has several. */
  private FileBackend privateFiles() {
    PrivateFiles files = new PrivateFiles(disk, this, FIRST_DESCRIPTOR);
    InvocationHandler oneAtATime =
        (proxy, method, arguments) -> {
          synchronized (files) {
            try {
              return method.invoke(files, arguments);
            } catch (InvocationTargetException e) {
              throw requireNonNull(e.getCause());
            }
          }
        };
    Class<?>[] type = {FileBackend.class};
    return (FileBackend) Proxy.newProxyInstance(type[0].getClassLoader(), type, oneAtATime);
  }

  @Override
  public boolean allows(Permission permission, String resource) {
    return staysInside(permission, resource) && outer.allows(permission, resource);
  }

  @Override
  public void check(Permission permission, String resource) {
    if (!staysInside(permission, resource)) {
      throw refuse(resource);
    }
    outer.check(permission, resource);
  }

  private boolean staysInside(Permission permission, String resource) {
    return switch (permission) {
      case FILE_READ, FILE_WRITE, SYSTEM_INFO -> true;
      case LISTEN -> servers.mayListenOn(resource);
      case CONNECT -> servers.isOwn(resource);
      case LOOKUP -> resource.equals("localhost");
      default -> false;
    };
  }

  @Override
  public AddressBook addresses() {
    return servers;
  }

  @Override
  public Error refuse(String what) {
    wasRefused = true;
    return new Halt(Halt.Reason.REFUSED, what);
  }

  @Override
  public int umask() {
    return disk.firstUmask();
  }

  @Override
  public void before(FileOperation<?> operation) {}

  @Override
  public void failed(FileOperation<?> operation, ErrorCode code) {}

  @Override
  public void watchStarted() {}
}
