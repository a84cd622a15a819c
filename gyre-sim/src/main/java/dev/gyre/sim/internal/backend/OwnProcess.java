package dev.gyre.sim.internal.backend;

import dev.gyre.loop.nio.NioProcesses;
import dev.gyre.loop.spi.ProcessBackend;
import java.util.List;

/** Tells a simulated program about its process, and refuses whatever would reach beyond the run. */
final class OwnProcess implements ProcessBackend {
  private static final int USAGE_FIELDS = 16;

  private final World world;
  private final ProcessBackend real = new NioProcesses();

  OwnProcess(World world) {
    this.world = world;
  }

  @Override
  public Child spawn(Launch launch) {
    throw world.refuse("a child process (" + launch.executable() + ")");
  }

  @Override
  public void kill(long pid, int signal) {
    throw world.refuse("a signal to a process");
  }

  @Override
  public void die(int signal) {
    throw world.refuse("a signal to a process");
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
    return real.umask();
  }

  @Override
  public void setUmask(int mask) {
    if (mask != umask()) {
      throw world.refuse("a change of umask");
    }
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
