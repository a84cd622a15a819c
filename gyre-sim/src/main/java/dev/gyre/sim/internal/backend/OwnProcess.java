package dev.gyre.sim.internal.backend;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.nio.NioProcesses;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.SimulatedThread;
import java.util.List;
import java.util.function.Consumer;

/** Tells a simulated program about its process, and refuses whatever would reach beyond the run. */
final class OwnProcess implements ProcessBackend {
  private static final int USAGE_FIELDS = 16;

  private final World world;
  private final ProgramThread thread;
  private final ProcessBackend real = new NioProcesses();

  OwnProcess(ProgramThread thread) {
    this.thread = thread;
    world = thread.seat.machine.world;
  }

  @Override
  public Child spawn(Launch launch) {
    Consumer<SimulatedThread> program = thread.process.loader.find(launch);
    return program == null
        ? world.door.spawn(thread, launch)
        : new SimulatedChild(thread, launch, program);
  }

  @Override
  public boolean standsInFor(String program) {
    return world.door.hasRecordOf(program);
  }

  @Override
  public void kill(long pid, int signal) {
    RunningProcess target = thread.process.kernel.processes.get(pid);
    if (target != null) {
      target.signal(signal);
    } else if (thread.process.kernel.hasHadProcess(pid)) {
      throw new SystemException(ErrorCode.ESRCH, "kill");
    } else {
      throw world.refuse("a signal to a group of processes, or to one outside it (" + pid + ")");
    }
  }

  @Override
  public void die(int signal) {
    thread.process.die(signal);
  }

  @Override
  public long id(Identity which) {
    return real.id(which);
  }

  @Override
  public void setId(Identity which, long id) {
    throw world.refuse("a change of user or group");
  }

  @Override
  public List<Long> groups() {
    return real.groups();
  }

  @Override
  public void setGroups(List<Long> groups) {
    throw world.refuse("a change of user or group");
  }

  @Override
  public void initGroups(String user, long extraGroup) {
    throw world.refuse("a change of user or group");
  }

  @Override
  public int umask() {
    return thread.process.umask;
  }

  @Override
  public void setUmask(int mask) {
    thread.process.umask = mask;
  }

  /** A simulated program uses nothing. */
  @Override
  public long[] resourceUsage(boolean ofThisThread) {
    return new long[USAGE_FIELDS];
  }

  @Override
  public void replaceProcess(String executable, List<String> arguments, List<String> environment) {
    throw world.refuse("another program in its place (" + executable + ")");
  }
}
