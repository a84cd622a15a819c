package dev.gyre.sim.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.ProcessBackend.Channel;
import dev.gyre.loop.spi.ProcessBackend.Launch;
import dev.gyre.loop.spi.ProcessBackend.Status;
import dev.gyre.sim.internal.files.FileDifference;
import dev.gyre.sim.internal.story.Event;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A child that runs outside the simulation, as its parent holds it. */
final class RealCommand implements ProcessBackend.Child, Outside.Replies, Door.Passenger {
  /** Beyond the run's own processes, and the same in every run. */
  private static final long FIRST_PID = 30_000;

  private static final List<String> STREAMS = List.of("stdin", "stdout", "stderr");

  private final ProgramThread parent;
  private final World world;
  private final Launch launch;
  private final long pid;
  private final Event ending;
  private final Map<Integer, Channel> channels = new LinkedHashMap<>();
  private final Map<Integer, FarEnd> pipes = new HashMap<>();

  /** The parent's own outputs, by the descriptor as which the child has them. */
  private final Map<Integer, Descriptor> inherited = new HashMap<>();

  private Outside.@Nullable Requests requests;
  private Consumer<Status> onEnd = status -> {};
  private @Nullable Status status;
  private @Nullable Gate exit;
  private boolean hasEnded;

  RealCommand(ProgramThread parent, Launch launch, int number) {
    this.parent = parent;
    this.launch = launch;
    world = parent.seat.machine.world;
    pid = FIRST_PID + number;
    ending = world.narrator.thing("exit of the command");
    checkDisk();
  }

  /** Whatever the command reads, it must find what the program would. */
  private void checkDisk() {
    if (!world.door.hasHungUp()) {
      List<FileDifference> changes = parent.backend.leftovers().differences();
      if (!changes.isEmpty()) {
        throw world.refuse(
            "a real command after a change to %s, which is private to the run and hidden from it"
                .formatted(changes.get(0).path()));
      }
    }
  }

  /** An output that it inherits becomes a pipe, and an input is empty. */
  Launch realLaunch() {
    List<Integer> descriptors = new ArrayList<>();
    for (int source : launch.descriptors()) {
      Descriptor own = parent.process.descriptors.getOrDefault(source, Descriptor.NULL);
      if (source > 2 || own instanceof Descriptor.OfFile) {
        throw world.refuse("a real command with a file or a socket as its stdio");
      }
      int ifInherited = descriptors.isEmpty() ? ProcessBackend.IGNORE : ProcessBackend.PIPE;
      descriptors.add(source < 0 ? source : ifInherited);
    }
    return new Launch(
        launch.executable(),
        launch.arguments(),
        launch.directory(),
        launch.environment(),
        descriptors,
        /* detached= */ false);
  }

  void start(Outside.Requests way) {
    requests = way;
    for (int fd = 0; fd < launch.descriptors().size(); fd++) {
      int source = launch.descriptors().get(fd);
      if (source == ProcessBackend.PIPE) {
        openPipe(way, fd);
      } else if (source > 0 && fd > 0) {
        Descriptor own = parent.process.descriptors.getOrDefault(source, Descriptor.NULL);
        inherited.put(fd, own.inherit(parent.backend.files, fd));
      }
    }
  }

  private void openPipe(Outside.Requests way, int fd) {
    SimulatedStream ours =
        new SimulatedStream(
            parent.backend.network,
            StandardProtocolFamily.UNIX,
            world.narrator.thing(fd < STREAMS.size() ? STREAMS.get(fd) : "pipe"));
    FarEnd end =
        new FarEnd(world.door, ours) {
          // A command that is kept from its input would be waited for in vain.
          @Override
          boolean canRequestsBeLate() {
            return false;
          }

          @Override
          void checkInput() {
            checkDisk();
          }
        };
    end.join(way, fd);
    pipes.put(fd, end);
    channels.put(fd, new Channel(parent.process.add(new Descriptor.PipeEnd(ours)), null, null));
  }

  @Override
  public long pid() {
    return pid;
  }

  @Override
  public Map<Integer, Channel> channels() {
    return channels;
  }

  @Override
  public void kill(int signal) {
    if (hasEnded) {
      throw new SystemException(ErrorCode.ESRCH, "kill");
    } else if (status == null && !world.chooser.isSealed()) {
      world.door.guard(() -> requireNonNull(requests).kill(signal));
    }
  }

  @Override
  public void onEnd(Consumer<Status> listener) {
    onEnd = listener;
  }

  @Override
  public void receive(int descriptor, ByteBuffer bytes) {
    world.door.heardFromCommand();
    FarEnd pipe = pipes.get(descriptor);
    Descriptor own = inherited.getOrDefault(descriptor, Descriptor.NULL);
    if (pipe != null) {
      pipe.receive(descriptor, bytes);
    } else if (own instanceof Descriptor.PipeEnd end) {
      end.stream().otherEnd().receiveBytes(bytes); // No thread is here to wait for room.
    } else {
      own.write(bytes, parent);
    }
  }

  @Override
  public void end(int descriptor) {
    FarEnd pipe = pipes.get(descriptor);
    Descriptor own = inherited.remove(descriptor);
    if (pipe != null) {
      pipe.end(descriptor);
    } else if (own != null) {
      own.close();
    }
  }

  @Override
  public void exit(Status ended) {
    world.door.heardFromCommand();
    status = ended;
    var wording = new Gate.Wording("exit", ending, "came");
    exit = new Gate(world, parent.seat, wording, world.nextSerial(), false);
    world.door.queue(this);
  }

  @Override
  public Gate gate() {
    return requireNonNull(exit);
  }

  @Override
  public boolean pass() {
    hasEnded = true;
    world.narrator.happens(gate().event(), "");
    onEnd.accept(requireNonNull(status));
    return true;
  }
}
