package dev.gyre.cli.explore.tests;

import dev.gyre.cli.explore.results.TestId;
import dev.gyre.cli.explore.results.Verdict;
import dev.gyre.cli.explore.runners.Company;
import dev.gyre.cli.explore.runners.Message;
import dev.gyre.cli.explore.runners.TestProgram;
import dev.gyre.cli.simulation.SearchedRuns;
import dev.gyre.node.binding.explore.Explorer;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.ProgramExit;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Strategy;
import dev.gyre.sim.internal.search.Abandoned;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Has a project's runner list its tests. It does so in the simulation, and so changes no file. */
final class Listing {
  private final Job job;
  private final List<String> flags;

  private Listing(Job job) {
    this.job = job;
    flags = new ArrayList<>(job.flags());
  }

  /** Throws if the runner cannot list anything. */
  static List<Listed> of(Job job) throws IOException {
    return new Listing(job).all();
  }

  private List<Listed> all() throws IOException {
    List<Listed> refused = new ArrayList<>();
    Heard whole = ask(null, refused);
    while (!whole.isComplete) {
      if (!whole.moreFlags.isEmpty() && !flags.containsAll(whole.moreFlags)) {
        flags.addAll(whole.moreFlags);
      } else if (!whole.loading.isEmpty()) {
        refused.add(unlisted(whole.loading, whole.cause, whole.wasSlow));
      } else {
        throw new IOException(
            job.project().runner().name() + " could not list the tests: " + whole.cause);
      }
      whole = ask(null, refused);
    }
    List<CompletableFuture<List<Listed>>> parts =
        whole.parts.stream()
            .map(file -> CompletableFuture.supplyAsync(() -> part(file), job.runs().workers()))
            .toList();
    List<Listed> all = new ArrayList<>(whole.tests);
    parts.forEach(part -> all.addAll(part.join()));
    all.addAll(refused);
    return all;
  }

  private List<Listed> part(String file) {
    try {
      Heard heard = ask(file, List.of());
      // A file that keeps the loop alive after it has declared its tests has lost none.
      if (!heard.isComplete && (heard.tests.isEmpty() || !heard.lingered)) {
        heard.tests.add(unlisted(file, heard.cause, heard.wasSlow));
      }
      return heard.tests;
    } catch (Abandoned abandoned) {
      return List.of(unlisted(file, "the time was up", true));
    }
  }

  private Heard ask(@Nullable String part, List<Listed> without) {
    Map<String, Object> request = new HashMap<>();
    request.put("arguments", job.project().invocation().arguments());
    request.put("files", job.files());
    request.put("without", without.stream().map(file -> file.id().file()).toList());
    if (part != null) {
      request.put("part", part);
    }
    Heard heard = new Heard(new Message(request).json());
    Complaints complaints = new Complaints();
    NodeOptions options = job.programs().get().stdio(complaints).attachment(heard);
    job.project().start(options, flags, Objects.requireNonNullElse(part, "package.json"));
    Chooser chooser = new Chooser(Strategy.replaying(List.of()), /* recording= */ false);
    try {
      SearchedRuns.Run run =
          job.runs()
              .services()
              .alone(
                  session ->
                      job.runs()
                          .run(options, job.settings(), chooser, false, session, backend -> {}));
      heard.cause = complaints.causeOf(run.exitCode(), run.stopReason());
      heard.wasSlow = run.end() == SearchedRuns.End.MACHINE;
      heard.lingered = run.end() != SearchedRuns.End.EXITED && !heard.wasSlow;
    } catch (Halt refusal) {
      heard.cause = Complaints.clauseOf(refusal.getMessage());
    }
    return heard;
  }

  private Listed unlisted(String file, String cause, boolean dependsOnMachine) {
    return new Listed(
        wholeOf(file),
        0,
        Verdict.NOT_EXPLORED,
        "its tests could not be listed: " + cause,
        dependsOnMachine);
  }

  private TestProgram wholeOf(String file) {
    TestId id = new TestId(file, List.of(), 1);
    return new TestProgram(
        job.project().runner().name(), id, Company.NONE, List.copyOf(flags), job.files(), "");
  }

  /** What one program said. */
  private final class Heard implements Explorer {
    private final String request;
    final List<Listed> tests = new ArrayList<>();
    final List<String> parts = new ArrayList<>();
    List<String> moreFlags = List.of();
    String loading = "";
    String cause = "";
    boolean isComplete;
    boolean lingered;
    boolean wasSlow;

    Heard(String request) {
      this.request = request;
    }

    @Override
    public long graceMillis() {
      return 0;
    }

    @Override
    public String request() {
      return request;
    }

    @Override
    public void hear(String json) {
      Message message = Message.parse(json);
      switch (message.text("kind")) {
        case "test" -> tests.add(Listed.of(message, wholeOf(message.text("file"))));
        case "part" -> parts.add(message.text("file"));
        case "loading" -> loading = message.text("file");
        case "unlisted" ->
            tests.add(unlisted(message.text("file"), message.error().headline(), false));
        case "flags" -> {
          moreFlags = message.texts("flags");
          throw new ProgramExit(0);
        }
        case "listed" -> {
          isComplete = true;
          throw new ProgramExit(0);
        }
        default -> throw new IllegalArgumentException("A listing cannot say " + json);
      }
    }
  }
}
