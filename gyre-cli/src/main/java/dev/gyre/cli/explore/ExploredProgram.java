package dev.gyre.cli.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.cli.simulation.OutsideServers;
import dev.gyre.cli.simulation.SearchedRuns;
import dev.gyre.engine.Bytes;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Stdio;
import dev.gyre.sim.internal.files.FileDifference;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Limits;
import dev.gyre.sim.internal.search.Search;
import dev.gyre.sim.internal.search.Subject;
import dev.gyre.sim.internal.services.Session;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A whole Node program as the subject of a search. */
public final class ExploredProgram implements Subject<ProgramEnding>, AutoCloseable {
  private final Supplier<NodeOptions> program;
  private final SearchedRuns runs;
  private final Subject<ProgramEnding> checked;
  private final OutputVariation variation = new OutputVariation();
  private final OutsideServers outside = new OutsideServers();

  public ExploredProgram(Supplier<NodeOptions> program, SearchedRuns runs) {
    this.program = program;
    this.runs = runs;
    checked = runs.services().subject(this::runOnce);
  }

  public Findings<ProgramEnding> search(
      Settings settings, Limits limits, Search.Progress progress) {
    return new Search<>(this, settings, limits, runs.workers()).run(progress);
  }

  /** Why this ending neither passes nor proves a fault, or null if it does one or the other. */
  @Nullable String doubtOf(ProgramEnding ending) {
    if (ending.isUndecided()) {
      return Objects.requireNonNull(ending.stopReason()).replaceAll("^Stopped: |\\.$", "");
    }
    return ending.failed() ? outside.excuseFor(ending.dialled()) : null;
  }

  @Override
  public ProgramEnding run(Settings settings, Chooser chooser, boolean explained) {
    return checked.run(settings, chooser, explained);
  }

  private ProgramEnding runOnce(
      Settings settings, Chooser chooser, boolean explained, Session session) {
    Output output = new Output();
    SearchedRuns.Run run =
        runs.run(
            program.get().stdio(output),
            settings,
            chooser,
            explained,
            session,
            backend -> output.files = backend.leftovers().differences());
    outside.learnFrom(run, run.exitCode() == 0);
    ProgramEnding ending =
        new ProgramEnding(
            output.stdout.toString(UTF_8),
            output.stderr.toString(UTF_8),
            run.exitCode(),
            run.stopReason(),
            run.wasCutOff(),
            run.isUndecided(),
            run.wasCutOff()
                ? List.of()
                : Objects.requireNonNullElseGet(
                    output.files, run.backend().leftovers()::differences),
            run.dialled(),
            session.recording(),
            /* outputVaries= */ false);
    return ending.recording() == null ? ending : variation.allowFor(ending, chooser);
  }

  @Override
  public void close() {
    runs.close();
  }

  private static final class Output implements Stdio {
    final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    volatile @Nullable List<FileDifference> files;

    @Override
    public void write(int fd, ByteBuffer bytes) {
      (fd == 1 ? stdout : stderr).writeBytes(Bytes.readAll(bytes));
    }
  }
}
