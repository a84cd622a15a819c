package dev.gyre.node.runtime;

import dev.gyre.loop.spi.SimulatedThread;

/**
 * Puts programs on the threads of a simulation. There {@code Date} follows the backend's clock, and
 * all randomness comes from its seed.
 */
public final class SimulatedPrograms {
  private SimulatedPrograms() {}

  /** The caller sees to the loop, and to what follows the program's exit. */
  public static NodeOptions attach(NodeOptions options, SimulatedThread thread) {
    return options
        .simulated(thread)
        .policy(new Refusals(options.policy(), thread))
        .onStart(
            node -> {
              thread.begin();
              thread.onKill(
                  code -> {
                    node.terminate(code);
                    return new ProgramExit(code);
                  });
            });
  }

  /** For a worker or a child, whose thread must {@link SimulatedThread#leave} once it has ended. */
  public static NodeOptions attachFurther(
      NodeOptions options, SimulatedThread thread, NodeOptions starter) {
    options.inheritHooksOf(starter);
    return attach(options, thread).loopFactory(thread::openLoop).onExit(thread::exit);
  }

  /** As {@link NodeInstance#terminate}, even if the program is waiting for another thread. */
  public static void terminate(NodeInstance node, int code) {
    node.terminate(code);
    SimulatedThread thread = node.options().simulatedThread();
    if (thread != null) {
      thread.kill(code);
    }
  }

  /** A refusal ends the run: a program that caught one would go on as it never really does. */
  private record Refusals(Policy outer, SimulatedThread thread) implements Policy {
    @Override
    public boolean allows(Permission permission, String resource) {
      return permission != Permission.PROCESS && outer.allows(permission, resource);
    }

    @Override
    public void check(Permission permission, String resource) {
      outer.check(permission, resource);
      if (permission == Permission.PROCESS) {
        throw thread.refuse("an effect on the real process (" + resource + ")");
      }
    }

    @Override
    public AddressBook addresses() {
      return outer.addresses();
    }
  }
}
