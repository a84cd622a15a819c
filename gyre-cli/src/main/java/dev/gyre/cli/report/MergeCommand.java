package dev.gyre.cli.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "merge-reports",
    description = "Make one report of those that the shards of a search wrote with --report.",
    footer =
        "%nExits with 0 if no order fails, 1 if one does, and 2 if a shard is missing or damaged.")
public final class MergeCommand implements Callable<Integer> {
  @Mixin ReportOptions reports = new ReportOptions();

  @Parameters(paramLabel = "REPORT", arity = "1..*", description = "One for each shard.")
  List<Path> files = new ArrayList<>();

  @Spec @Nullable CommandSpec command;

  @Override
  public Integer call() throws IOException {
    reports.prepare(files);
    Shards shards = new Shards();
    files.forEach(shards::add);
    Report whole = shards.merge();
    reports.write(whole);
    for (String problem : whole.problems()) {
      requireNonNull(command).commandLine().getErr().println("gyre: " + Words.oneLine(problem));
    }
    return !whole.problems().isEmpty() ? 2 : whole.anyFailed() ? 1 : 0;
  }
}
