package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.cli.explore.ProgramEnding;
import dev.gyre.loop.Profile;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddonsTest {
  private static SampleAddon addon;

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException, InterruptedException {
    addon = SampleAddon.compile(folder.resolve("sample.node"));
  }

  @BeforeEach
  void emptyLog() throws IOException {
    takeLog();
  }

  private static String takeLog() throws IOException {
    return addon.run("console.log(load().takeLog())").strip();
  }

  @Test
  void callsReturnAndThrow() throws IOException {
    String printed =
        addon.run(
            """
            console.log(load().twice(21), process.versions.napi);
            for (const call of [() => load().twice('x'), load().askForLoop]) {
              try { call() } catch (e) { console.log(e.name, e.code, e.message.replace(/file:.*\\//, '')) }
            }
            """);

    assertThat(printed.lines())
        .containsExactly(
            "42 10",
            "TypeError E_SAMPLE not a number",
            "Error ERR_NOT_SUPPORTED The add-on sample.node asks for libuv's loop, which Gyre does not have");
  }

  @Test
  void workKeepsItsContextAndWhatItThrowsIsUncaught() throws IOException {
    String printed =
        addon.run(
            """
            const storage = new (require('async_hooks').AsyncLocalStorage)();
            process.on('uncaughtException', (error) => console.log(error.message));
            storage.run('kept', () => load().square(7, (n) => { throw new Error(n + storage.getStore()) }));
            """);

    assertThat(printed).isEqualTo("49kept\n");
  }

  @Test
  void aThreadWaitsForRoomAndEachOfItsCallsIsFollowedByADrain() throws IOException {
    String printed =
        addon.run(
            """
            let events = 0;
            load().count(500, (n) => {
              if (++events !== 2 * n - 1) console.log('out of order');
              process.nextTick(() => events++);
            });
            process.on('exit', () => console.log(events, load().takeLog()));
            """);

    assertThat(printed).isEqualTo("1000 counted \n");
  }

  @Test
  void abortingDropsTheQueueAndWakesTheThread() throws IOException {
    String printed =
        addon.run(
            """
            const counter = load().count(1e15, (n) => { console.log(n); load().abort(counter) });
            process.on('exit', () => console.log(load().takeLog(), require('util').types.isExternal(counter)));
            """);

    assertThat(printed).isEqualTo("1\nclosing  true\n");
  }

  @Test
  void anUnreferencedFunctionLetsTheProgramEnd() throws IOException {
    assertThat(addon.run("load().unref(load().count(1e15, () => {}))")).isEmpty();
    assertThat(takeLog()).isEqualTo("closing");
  }

  @Test
  void exitingInsideAnAddonsCallbackDoesNotAbortIt() throws IOException {
    assertThat(addon.run("load().square(2, (n) => process.exit(n))")).isEqualTo("exit 4");
    assertThat(addon.run("load().count(1e15, () => process.exit(5))")).isEqualTo("exit 5");
  }

  @Test
  void finalizersFollowACollectionAndRunOnlyOnce() throws IOException {
    String printed =
        addon.run(
            "(() => { globalThis.kept = load().hold({}) })(); gc();"
                + "setImmediate(() => console.log(load().takeLog()))",
            "--expose-gc");

    assertThat(printed).isEqualTo("wrap \n");
    assertThat(takeLog()).isEqualTo("hook buffer instance");
  }

  @Test
  void aTerminatedWorkersAddonIsCleanedUp() throws IOException {
    String printed =
        addon.run(
            """
            const { Worker, isMainThread, parentPort } = require('worker_threads');
            if (isMainThread) {
              const worker = new Worker(__filename).once('message', async () => {
                await worker.terminate();
                console.log(load().takeLog());
              });
            } else {
              globalThis.kept = load().hold(module);
              load().count(1e15, () => { parentPort.postMessage(0); for (;;); });
            }
            """);

    assertThat(printed).isEqualTo("hook closing buffer wrap instance \n");
  }

  @Test
  void anAddonsMemoryCannotBeTransferredAndNothingElseIsLost() throws IOException {
    String printed =
        addon.run(
            """
            const [own, borrowed] = [new ArrayBuffer(4), load().hold({})];
            try { structuredClone(0, { transfer: [own, borrowed.buffer] }) } catch (e) { console.log(e.name) }
            console.log(own.byteLength, `${borrowed}`);
            """);

    assertThat(printed).isEqualTo("DataCloneError\n4 borrowed\n");
  }

  @Test
  void theTracerSeesWorkAndThreadSafeCalls() throws IOException {
    Path program = addon.program("load().square(3, () => load().count(1, console.log))");

    Traced traced = Traced.run(program, Profile.NODE24, Trace.as(TraceFormat.JSONL), "v8");

    assertThat(traced.stdout()).isEqualTo("1\n");
    assertThat(traced.events("start"))
        .filteredOn(callback -> callback.at("/at/file").asText().equals(program.toString()))
        .map(callback -> callback.path("label").asText())
        .startsWith("work", "AsyncHandle");
  }

  @Test
  void aSearchReordersWorkAndCleansUpAfterEachRun() throws IOException {
    Path program =
        addon.program(
            """
            globalThis.kept = load().hold(module);
            console.log(load().held() >= 4);
            load().square(2, console.log);
            load().square(3, console.log);
            """);

    Findings<ProgramEnding> found =
        Explored.search(program, Settings.of(Profile.NODE24), 20, "--real-addons");

    assertThat(found.outcomes())
        .map(outcome -> outcome.ending().stdout())
        .containsExactlyInAnyOrder("true\n4\n9\n", "true\n9\n4\n");
    assertThat(addon.run("console.log(load().held())")).isEqualTo("0\n");
    assertThat(found.gaps()).anyMatch(gap -> gap.contains("add-on"));
  }

  @Test
  void aSimulationLoadsNoUnknownAddonUnasked() throws IOException {
    Path program = addon.program("try { load() } catch {}");

    assertThatThrownBy(() -> Explored.search(program, Settings.of(Profile.NODE24), 1))
        .hasMessageContainingAll("could change real files", "--real-addons");
  }

  @Test
  void aSimulationWaitsForARealThreadAndCancelsWork() throws IOException {
    Path program =
        addon.program(
            """
            const limit = setTimeout(() => console.log('too late'), 60_000);
            load().square(2, console.log, true);
            load().count(3, (n) => n === 3 && (clearTimeout(limit), console.log(n)));
            """);

    Findings<ProgramEnding> found =
        Explored.search(program, Settings.of(Profile.NODE24), 1, "--real-addons");

    assertThat(found.outcomes())
        .map(outcome -> outcome.ending().stdout())
        .containsExactly("-1\n3\n");
  }
}
