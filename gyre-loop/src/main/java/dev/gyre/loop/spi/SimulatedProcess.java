package dev.gyre.loop.spi;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A process in a simulation, as the runtime that is inside it sees it. */
public interface SimulatedProcess {
  /** Knows which programs can run inside the simulation. */
  interface Loader {
    /** Gives what starts the program on a new process's thread, or null for any other program. */
    @Nullable Consumer<SimulatedThread> find(ProcessBackend.Launch launch);
  }

  /** Where the first process's descriptors 1 and 2 lead. */
  interface Output {
    void write(int fd, ByteBuffer bytes);
  }

  long pid();

  long parentPid();

  /** Whether another process of the simulation started this one. */
  boolean isChild();

  /** Sets what the next {@link ProcessBackend#spawn} goes by. */
  void prepareToSpawn(Loader loader, Output output);

  /** Writes every byte to a standard stream, waiting for room if need be. */
  void write(int fd, ByteBuffer bytes);

  /** Waits for standard input, and says how much it has read: 0 at the end. */
  int read(ByteBuffer target);

  /** Has a signal run {@code listener} rather than end the process. Null takes that back. */
  void onSignal(int signal, @Nullable Runnable listener);
}
