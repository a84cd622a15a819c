package dev.gyre.sim.internal.backend;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileType;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.AttributeOperation;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.sim.internal.files.PrivateFiles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A child process that runs inside the simulation, as its parent holds it. */
final class SimulatedChild implements ProcessBackend.Child {
  private final RunningProcess process;
  private final Map<Integer, ProcessBackend.Channel> channels = new LinkedHashMap<>();

  SimulatedChild(
      ProgramThread parent, ProcessBackend.Launch launch, Consumer<SimulatedThread> program) {
    PrivateFiles parentsFiles = parent.backend.files;
    var directory = new AttributeOperation.Stat(FileTarget.path(launch.directory()));
    if (parentsFiles.stat(directory).type() != FileType.DIRECTORY) {
      throw new SystemException(ErrorCode.ENOTDIR, "spawn");
    }
    List<Integer> sources = launch.descriptors();
    for (int source : sources) {
      if (source > 2 && !parent.process.descriptors.containsKey(source)) {
        parentsFiles.stat(new AttributeOperation.Stat(FileTarget.descriptor(source)));
      }
    }
    process = new RunningProcess(parent.seat.machine, parent.process);
    process.firstFile = sources.size();
    ProgramThread thread = parent.startProcess(process);
    for (int fd = 0; fd < sources.size(); fd++) {
      int source = sources.get(fd);
      if (source == ProcessBackend.PIPE) {
        SimulatedStream ours = parent.backend.network.pipeTo(thread.backend.network, "pipe");
        process.descriptors.put(fd, new Descriptor.PipeEnd(ours.otherEnd()));
        channels.put(
            fd,
            new ProcessBackend.Channel(
                parent.process.add(new Descriptor.PipeEnd(ours)), null, null));
      } else if (source != ProcessBackend.IGNORE) {
        Descriptor otherwise =
            source > 2 ? new Descriptor.OfFile(parentsFiles, source) : Descriptor.NULL;
        Descriptor inherited = parent.process.descriptors.getOrDefault(source, otherwise);
        process.descriptors.put(fd, inherited.inherit(thread.backend.files, fd));
      }
    }
    program.accept(thread);
  }

  @Override
  public long pid() {
    return process.pid();
  }

  @Override
  public Map<Integer, ProcessBackend.Channel> channels() {
    return channels;
  }

  @Override
  public void kill(int signal) {
    process.signal(signal);
  }

  @Override
  public void onEnd(Consumer<ProcessBackend.Status> listener) {
    process.onEnd = listener;
  }
}
