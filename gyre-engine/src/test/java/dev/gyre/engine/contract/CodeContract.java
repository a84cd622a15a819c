package dev.gyre.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gyre.engine.EngineOptions;
import dev.gyre.engine.Intrinsics;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.Limits;
import dev.gyre.engine.Probe;
import dev.gyre.engine.SourceLocation;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Scripts, contexts, modules and stack traces. */
abstract class CodeContract extends PromisesContract {
  @Test
  void aScriptRunsInTheGlobalScope() {
    engine.runScript("/first.js", "var declared = 20; let lexical = 1");
    assertThat(((Number) engine.runScript("/second.js", "this.declared + lexical")).intValue())
        .isEqualTo(21);
  }

  @Test
  void aNameWithAnotherTextIsCompiledAfresh() {
    for (String digit : List.of("1", "2", "1")) {
      assertThat(text("return '" + digit + "'")).isEqualTo(digit);
      reopen(EngineOptions.DEFAULT);
    }
  }

  @Test
  void aWorldLeavesNothingToTheNext() {
    EngineOptions simulated = new EngineOptions(false, true, true, Limits.NONE, null);
    List<String> ran = new ArrayList<>();
    reopen(simulated);
    run("Array.prototype.left = 1; Promise.resolve().then(a)", action(args -> ran.add("job")));
    reopen(simulated);
    engine.microtasks().runAll();
    assertThat(run("return [].left").isNullish(0)).isTrue();
    assertThat(ran).isEmpty();
  }

  @Test
  void aContextShowsItsSandboxAndHasItsOwnBuiltIns() {
    String body =
        """
        const sandbox = { given: 1 };
        const context = a.createContext(sandbox, true, true, (global) => { global.Math.random = () => 4 });
        const script = a.compile('/in.js', 'var made = given + Math.random(); function f() {} []', 0, 0);
        const array = a.run(context, script);
        const add = a.compileFunction(context, '/f.js', 'return x + made + scoped', 0, 0, ['x'], [{ scoped: 100 }]);
        return [Object.keys(sandbox).sort(), sandbox.made, array instanceof Array, add(10), typeof made].join();
        """;
    assertThat(text(body, group(Intrinsics.SCRIPTS)))
        .isEqualTo("f,given,made,5,false,115,undefined");
  }

  @Test
  void anUnfinishedTextIsToldFromAWrongOne() {
    String body =
        "return b.map((text) => { try { a.compile('/x.js', text, 0, 0) } catch (e) { return a.isUnfinished(e) } }).join()";
    assertThat(
            text(body, group(Intrinsics.SCRIPTS), List.of("if (x) {", "f(1,", "[1", "1 +* 2", "}")))
        .isEqualTo("true,true,true,false,false");
  }

  @Test
  void modulesLinkAndEvaluateAsTheCallerDirects() throws InterruptedException {
    String body =
        """
        const leaf = a.synthesize('leaf', ['x'], () => a.setExport(leaf, 'x', 5));
        a.setHooks(async (specifier, referrer) => ({ asked: specifier + ' by ' + referrer }), (meta, url) => { meta.url = url });
        const root = a.compile('file:///root.mjs', `import { x } from 'leaf' with { type: 'json' };
          export const all = [x, import.meta.url, (await import('more')).asked];`);
        const [[specifier, attributes, names]] = a.requests(root);
        const log = [specifier, attributes.type, names.includes('x') || names.includes('*'), a.hasTopLevelAwait(root), a.status(root)];
        a.connect(root, 0, leaf);
        a.link(root);
        log.push(a.status(root));
        a.evaluate(root).then(() => { globalThis.outcome = [...log, a.status(root), a.namespace(root).all].join() });
        """;
    run(body, group(Intrinsics.MODULES));
    serveUntil("globalThis.outcome");
    assertThat(text("return outcome"))
        .isEqualTo(
            "leaf,json,true,true,Unlinked,Linked,Evaluated,5,file:///root.mjs,more by file:///root.mjs");
  }

  @Test
  void aModuleThatFailsAtOnceThrowsAndLeavesNoRejection() {
    String body =
        """
        let unhandled = 0;
        b.onRejection((event) => { unhandled += event === 0 ? 1 : -1 });
        const root = a.compile('file:///root.mjs', 'throw "bad"');
        a.link(root);
        try { a.evaluateNow(root) } catch (e) { return e + unhandled }
        """;
    assertThat(text(body, group(Intrinsics.MODULES), group(Intrinsics.PROMISES))).isEqualTo("bad0");
  }

  @Test
  void errorsAreLocatedInTheProgramsOwnFile() {
    SourceLocation syntax = engine.locate(catchThrowable(() -> run("\nf(1 +;")));
    assertThat(syntax).isEqualTo(new SourceLocation("/program.js", 2, 6, "f(1 +;"));
    JsFunction builtIn =
        engine.compileFunction("node:x", "throw new Error('no')", List.of(), /* strict= */ true);
    Throwable thrown = catchThrowable(() -> run("\n\n  a();", builtIn));
    assertThat(thrown).hasMessage("Error: no");
    assertThat(engine.locate(thrown)).isEqualTo(new SourceLocation("/program.js", 3, 3, "  a();"));
  }

  @Test
  void theRunningStackCanBeRead() {
    Probe probe = engine.probe();
    List<Object> seen = new ArrayList<>();
    run(
        "function inner() {\n  a();\n}\ninner();",
        action(args -> seen.addAll(List.of(probe.stack(1), engine.caller()))));
    assertThat(seen)
        .containsExactly(
            List.of(new Probe.Place("inner", "/program.js", 2, 3)),
            new SourceLocation("/program.js", 2, 3, "  a();"));
    assertThat(probe.source("/program.js")).startsWith("function inner");
  }

  @Test
  void theTextOfACallCanBeRead() {
    String body =
        "const o = { ok: () => a.firstLineOfCall(o.ok) };\nconst got = o.ok(1 < (2), ')'); return got;";
    assertThat(text(body, group(Intrinsics.VALUES))).isEqualTo("o.ok(1 < (2), ')')");
  }
}
