package dev.gyre.sim;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.FileCall;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.sim.internal.backend.SimulatedBackend;
import dev.gyre.sim.internal.files.RealFiles;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Rerun;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Ending;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Limits;
import dev.gyre.sim.internal.search.Search;
import dev.gyre.sim.internal.search.Subject;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs Java code on the loop as the subject of a search, whose outcome is what it logged. */
final class Programs {
  interface Program {
    void start(EventLoop loop, List<String> log);
  }

  record Logged(String text) implements Ending {
    @Override
    public Object identity() {
      return text;
    }

    @Override
    public boolean failed() {
      return text.contains("BUG");
    }

    @Override
    public boolean wasCutOff() {
      return false;
    }
  }

  private static final RealFiles FILES = new RealFiles();

  private Programs() {}

  static Subject<Logged> subject(Program program) {
    return (settings, chooser, explained) -> {
      SimulatedBackend backend =
          new SimulatedBackend(
              settings,
              chooser,
              new SimulatedBackend.Surroundings(
                  FILES, InputStream.nullInputStream(), null, 10_000));
      try (Simulation simulation = new Simulation(backend, chooser, new Onlooker(false))) {
        List<String> log = new ArrayList<>();
        program.start(simulation.loop(), log);
        simulation.loop().run();
        backend.end();
        return new Logged(String.join(" ", log));
      }
    };
  }

  static Findings<Logged> search(Settings settings, Limits limits, Program program) {
    return new Search<>(subject(program), settings, limits, Runnable::run).run((a, b, c) -> true);
  }

  static Findings<Logged> search(Program program) {
    return search(Settings.of(Profile.NODE24), new Limits(5000, 5000, 0, 1), program);
  }

  static List<String> texts(Findings<Logged> findings) {
    return findings.outcomes().stream().map(outcome -> outcome.ending().text()).toList();
  }

  static String replay(SavedSchedule schedule, Program program) {
    Chooser chooser = new Rerun(schedule).chooser();
    return subject(program).run(schedule.settings(), chooser, false).text();
  }

  /** Sends a typed file operation to the pool, and gives its error's code or "ok". */
  static void request(EventLoop loop, FileOperation<?> operation, Consumer<String> done) {
    loop.queueWork(
        new FileCall<>(operation, LoopControl.of(loop).backend().files()),
        (error, result) ->
            done.accept(error == null ? "ok" : ((SystemException) error).code().name()));
  }

  static void stat(EventLoop loop, Runnable done) {
    request(loop, new Stat(FileTarget.path("/")), result -> done.run());
  }
}
