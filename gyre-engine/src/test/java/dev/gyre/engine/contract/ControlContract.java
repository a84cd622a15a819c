package dev.gyre.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gyre.engine.EngineOptions;
import dev.gyre.engine.Feature;
import dev.gyre.engine.Intrinsics;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.Limits;
import dev.gyre.engine.NativeFunction;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Interruption and limits. */
abstract class ControlContract extends CodeContract {
  private final Error stop = new AssertionError("stop");
  private final NativeFunction stopSoon =
      action(args -> new Thread(() -> engine.interrupt(stop)).start());

  @Test
  void anErrorFromJavaUnwindsAScriptAtOnce() {
    NativeFunction exit =
        args -> {
          throw stop;
        };
    String body =
        "try { a(); globalThis.on = 1 } catch { globalThis.on = 2 } finally { globalThis.on = 3 }";
    assertThatThrownBy(() -> run(body, exit)).isSameAs(stop);
    assertThat(run("return globalThis.on").isNullish(0)).isTrue();
  }

  @Test
  void anEndlessLoopCanBeInterruptedAndJavaMayCatchThat() {
    NativeFunction guard = args -> catchThrowable(args.function(0)::run).equals(stop);
    assertThat(text("return b(() => { a(); for (;;) try {} catch {} }) + '!'", stopSoon, guard))
        .isEqualTo("true!");
  }

  @Test
  void endlessMicrotasksCanBeInterrupted() {
    run(
        "const again = () => { Promise.resolve().then(again) }; Promise.resolve().then(a).then(again)",
        stopSoon);
    assertThatThrownBy(engine.microtasks()::runAll).isSameAs(stop);
  }

  @Test
  void aBlockingWaitCanBeInterrupted() {
    String body = "a(); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); for (;;);";
    assertThatThrownBy(() -> run(body, stopSoon)).isSameAs(stop);
  }

  @Test
  void aWithdrawnInterruptionNeverStrikes() {
    engine.interrupt(stop);
    engine.withdraw(stop);
    assertThat(run("let n = 0; while (n < 1000) n++; return n").int32(0)).isEqualTo(1000);
  }

  @Test
  void aSilencedWorldRunsNothing() {
    List<String> ran = new ArrayList<>();
    JsFunction function =
        run("Promise.resolve().then(a); return () => a()", action(args -> ran.add("x")))
            .function(0);
    engine.silence();
    function.run();
    engine.microtasks().runAll();
    assertThat(ran).isEmpty();
  }

  @Test
  void evalCanBeForbidden() {
    reopen(new EngineOptions(false, false, false, Limits.NONE, null));
    String body =
        """
        const inContext = () => a.run(a.createContext({}, true, true), a.compile('/x.js', 'eval("1")', 0, 0));
        return [() => eval('1'), () => new Function(''), inContext].map((f) => { try { f() } catch (e) { return e.name } }).join();
        """;
    assertThat(text(body, group(Intrinsics.SCRIPTS))).isEqualTo("EvalError,EvalError,EvalError");
  }

  @Test
  void limitsTakeEffectOrAreRefused() {
    EngineOptions small =
        new EngineOptions(false, true, false, new Limits(32 << 20, 0, 0, 100 << 10, 0), null);
    if (!provider().features().contains(Feature.LIMITS)) {
      assertThatThrownBy(() -> reopen(small)).hasMessageContaining("does not support limits");
      return;
    }
    reopen(small);
    String depth = "let n = 0; const f = () => { n++; f() }; try { f() } catch { return n }";
    assertThat(run(depth).int32(0)).isBetween(100, 5000);
    assertThatThrownBy(
            () ->
                run("for (const all = []; all.length < 999; ) all.push(new Array(1e5).fill(0.5))"))
        .isInstanceOf(Limits.HeapExhausted.class);
  }

  @Test
  void slowAwaitTakesEffectOrIsRefused() {
    EngineOptions old = new EngineOptions(true, true, false, Limits.NONE, null);
    if (!provider().features().contains(Feature.SLOW_AWAIT)) {
      assertThatThrownBy(() -> reopen(old)).hasMessageContaining("does not support Node 10");
      return;
    }
    reopen(old);
    run(
        """
        globalThis.log = [];
        (async () => { await Promise.resolve(); log.push('await') })();
        Promise.resolve().then(() => log.push(1)).then(() => log.push(2));
        """);
    engine.microtasks().runAll();
    assertThat(text("return log.join()")).isEqualTo("1,2,await");
  }

  @Test
  void wideCharactersAreKnown() {
    assertThat("a中😀é".codePoints().mapToObj(provider()::isWide))
        .containsExactly(false, true, true, false);
  }
}
