package dev.gyre.sim.internal.backend;

import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.sim.internal.schedule.Halt;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A run's way to its {@link Outside}, if it has one. Things pass only while every loop is idle, so
 * how quick a real service is changes no order.
 */
final class Door {
  /** A loop that is never idle gets its replies after so many polls, while the clock is still. */
  private static final int POLLS_OF_BUSY_WAIT = 100;

  /** Something that is on its way through the door, and that the search may hold back. */
  interface Passenger {
    Gate gate();

    /** Returns whether a loop now has something to do. */
    boolean pass();
  }

  private final World world;
  private final Set<Passenger> waiting = new LinkedHashSet<>();
  private @Nullable Outside outside;
  private int polls;
  private int commands;
  private boolean isInUse;
  private boolean hasHungUp;
  private boolean mayHaveChangedDisk;

  Door(World world) {
    this.world = world;
  }

  void leadTo(Outside beyond) {
    outside = beyond;
  }

  List<InetAddress> lookup(String host) {
    Outside beyond = orRefuse("a lookup of the outside host " + host);
    return guarded(() -> beyond.lookup(host));
  }

  /** Whether the address is a real service's. It may refuse an Internet address that is not. */
  boolean leadsTo(SocketAddress address) {
    Outside beyond = outside;
    if (beyond == null || beyond.isReal(address)) {
      return beyond != null;
    } else if (address instanceof InetSocketAddress internet) {
      guard(() -> beyond.checkVacant(internet));
    }
    return false;
  }

  void connect(SimulatedStream stream, SocketAddress address) {
    Outside beyond = orRefuse("a connection to " + address);
    FarEnd end = new FarEnd(this, stream);
    end.join(guarded(() -> beyond.connect(address, end)), 0);
    isInUse = true;
  }

  ProcessBackend.Child spawn(ProgramThread parent, ProcessBackend.Launch launch) {
    Outside beyond = orRefuse("a child process (" + launch.arguments().get(0) + ")");
    guard(() -> beyond.checkReal(launch));
    RealCommand command = new RealCommand(parent, launch, ++commands);
    command.start(guarded(() -> beyond.spawn(command.realLaunch(), command)));
    isInUse = true;
    return command;
  }

  boolean hasRecordOf(String program) {
    return outside != null && outside.hasRecordOf(program);
  }

  @Nullable Random secrets() {
    return outside == null ? null : outside.secrets();
  }

  void queue(Passenger passenger) {
    waiting.add(passenger);
  }

  boolean hasPassengers() {
    return !waiting.isEmpty();
  }

  void heardFromCommand() {
    mayHaveChangedDisk = true;
  }

  void polled() {
    if (isInUse && ++polls >= POLLS_OF_BUSY_WAIT) {
      listen(world.clock.millis() + 1);
    }
  }

  /** Sends what may go, and then does as {@link Outside#listen}. */
  boolean listen(long wakeMillis) {
    Outside beyond = outside;
    if (beyond == null || !isInUse || world.chooser.isSealed()) {
      return false;
    }
    polls = 0;
    return guarded(
        () -> {
          boolean hasNews = letPass();
          long nowMillis = world.clock.millis();
          hasNews |= beyond.listen(nowMillis, hasNews ? nowMillis : wakeMillis);
          checkDisk();
          return hasNews;
        });
  }

  private boolean letPass() {
    boolean hasNews = false;
    boolean isAlone = waiting.size() == 1 && !world.gates.anyHeld();
    for (Passenger passenger : List.copyOf(waiting)) {
      Gate gate = passenger.gate();
      if (gate.passes()) {
        if (isAlone && passenger instanceof FarEnd) {
          gate.withdrawVainHolds(world.scheduler.hasAlarmBy(gate.limitMillis));
        }
        hasNews |= passenger.pass();
        waiting.remove(passenger);
      }
    }
    return hasNews;
  }

  private void checkDisk() {
    String changed = mayHaveChangedDisk ? world.surroundings.files().firstChanged() : null;
    mayHaveChangedDisk = false;
    if (changed != null) {
      throw world.refuse("a real command that changes " + changed + ", which the run has seen");
    }
  }

  /** A kernel still sends what a program wrote before it ended. */
  void hangUp() {
    if (outside != null) {
      hasHungUp = true;
      outside.hangUp();
      List.copyOf(waiting).stream().filter(FarEnd.class::isInstance).forEach(Passenger::pass);
      waiting.clear();
    }
  }

  boolean hasHungUp() {
    return hasHungUp;
  }

  private Outside orRefuse(String what) {
    if (outside == null) {
      throw world.refuse(what);
    }
    return outside;
  }

  void guard(Runnable action) {
    guarded(
        () -> {
          action.run();
          return true;
        });
  }

  /** Makes a halt from outside the run's own. */
  private <T> T guarded(Supplier<T> action) {
    try {
      return action.get();
    } catch (Halt halt) {
      throw world.halt(halt.reason(), halt.getMessage());
    }
  }
}
