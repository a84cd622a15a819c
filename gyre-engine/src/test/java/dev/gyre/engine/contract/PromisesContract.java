package dev.gyre.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.engine.Intrinsics;
import dev.gyre.engine.Microtasks;
import dev.gyre.engine.NativeFunction;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Microtasks, and the hooks on promises. */
abstract class PromisesContract extends LifetimesContract {
  private final List<String> log = new ArrayList<>();
  private final NativeFunction say = action(args -> log.add(args.string(0)));

  @Test
  void javasJobsAndAScriptsShareOneQueueThatRunsOnlyWhenAsked() {
    NativeFunction queue = action(args -> engine.microtasks().add(() -> log.add("java")));
    run(
        "Promise.resolve().then(() => a('1')).then(() => a('3')); b(); Promise.resolve('2').then(a)",
        say,
        queue);
    assertThat(log).isEmpty();
    engine.microtasks().runAll();
    assertThat(log).containsExactly("1", "java", "2", "3");
  }

  @Test
  void aWatcherHearsOfEachJobWhenItIsQueued() {
    List<Object> jobs = new ArrayList<>();
    engine
        .microtasks()
        .watch(
            new Microtasks.Watcher() {
              @Override
              public void queued(Object job) {
                jobs.add(job);
                log.add("+" + jobs.size());
              }

              @Override
              public void started(Object job) {
                log.add("(" + (jobs.indexOf(job) + 1));
              }

              @Override
              public void ended() {
                log.add(")");
              }
            });
    String body =
        """
        const { promise, resolve } = Promise.withResolvers();
        promise.then(() => a('reaction'));
        (async () => { await 0; a('await'); return promise })().then(() => a('last'));
        a('resolving');
        resolve();
        a('end');
        """;
    run(body, say);
    engine.microtasks().runAll();
    assertThat(String.join(" ", log))
        .isEqualTo("+1 resolving +2 end (1 await +3 ) (2 reaction ) (3 +4 ) (4 +5 ) (5 last )");
  }

  @Test
  void rejectionsAreToldAtOnce() {
    String body =
        """
        a.onRejection((event, promise, value) => b(event + ':' + value));
        Promise.reject('x').catch(() => {});
        new Promise((resolve, reject) => { resolve(); reject('y'); resolve('z') });
        """;
    run(body, group(Intrinsics.PROMISES), say);
    assertThat(log).containsExactly("0:x", "1:undefined", "2:y", "3:z");
  }

  @Test
  void theHookSeesAReactionFromItsMakingToItsEnd() {
    String body =
        """
        const parent = Promise.resolve();
        a.onEvent((event, promise, from) => b(event + (from === parent ? ' of parent' : '')));
        parent.then(() => b('run'));
        """;
    run(body, group(Intrinsics.PROMISES), say);
    engine.microtasks().runAll();
    assertThat(log).containsExactly("0 of parent", "2", "run", "1", "3");
  }

  @Test
  void asynchronousWaitsEndThroughTheHost() throws InterruptedException {
    String body =
        """
        const cells = new Int32Array(new SharedArrayBuffer(8));
        Atomics.waitAsync(cells, 0, 0).value.then((how) => { globalThis.first = how });
        Atomics.waitAsync(cells, 1, 0, 1).value.then((how) => { globalThis.second = how });
        Atomics.notify(cells, 0);
        """;
    run(body);
    serveUntil("globalThis.first === 'ok'");
    assertThat(run("return globalThis.second").isNullish(0)).isTrue();
    List.copyOf(delayed).forEach(Runnable::run);
    serveUntil("globalThis.second === 'timed-out'");
  }
}
