package dev.gyre.sim.internal.services;

import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Ending;
import dev.gyre.sim.internal.search.Subject;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/** The hosts and commands that are real for one command of Gyre's, and all of its runs. */
public final class RealServices {
  public static final Duration DEFAULT_PATIENCE = Duration.ofSeconds(10);
  private static final int KEY_BYTES = 32;

  /** Runs a program once, as {@link Subject#run} does, on a backend with this session. */
  public interface Runner<E extends Ending> {
    E run(Settings settings, Chooser chooser, boolean explained, Session session);
  }

  final Habits habits = new Habits();

  /** Held for a run and its checks. */
  final ReentrantLock turn = new ReentrantLock(/* fair= */ true);

  private final RealNames names;
  private final Duration patience;

  /**
   * Nothing is reached until a run asks for it.
   *
   * @param patience how long a service may take to answer
   */
  public RealServices(RealNames names, Duration patience) {
    this.names = names;
    this.patience = patience;
  }

  public static RealServices none() {
    return new RealServices(RealNames.NONE, DEFAULT_PATIENCE);
  }

  /** For a run by itself. The caller closes it. */
  public Session open() {
    return open(/* isCareful= */ true);
  }

  Session open(boolean isCareful) {
    byte[] key = new byte[KEY_BYTES];
    if (!names.isEmpty()) {
      new SecureRandom().nextBytes(key);
    }
    return new Session(names, HexFormat.of().formatHex(key), new Live(habits, patience, isCareful));
  }

  /** Plays the replies beside a schedule, unless it has none or services have been named. */
  public Session openForReplay(Path schedule) {
    Recording recording = names.isEmpty() ? RecordingFile.load(schedule) : null;
    return recording == null
        ? open()
        : new Session(
            recording.names(),
            recording.key(),
            new Playback(recording, RecordingFile.beside(schedule)));
  }

  /** For one run among those of a search, which it does not overlap if anything is real. */
  public <T> T alone(Function<Session, T> run) {
    if (names.isEmpty()) {
      return run.apply(open());
    }
    turn.lock();
    try (Session session = open()) {
      return run.apply(session);
    } finally {
      turn.unlock();
    }
  }

  /** Makes the subject of one search. */
  public <E extends Ending> Subject<E> subject(Runner<E> runner) {
    return names.isEmpty()
        ? (settings, chooser, explained) -> runner.run(settings, chooser, explained, open())
        : new CheckedRuns<>(this, runner);
  }
}
