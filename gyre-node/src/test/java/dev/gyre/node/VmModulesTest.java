package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.engine.Engines;
import dev.gyre.node.Programs.Outcome;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class VmModulesTest {
  private static final boolean IS_V8 =
      Engines.choose(System.getProperty("gyre.engine"), Set.of()).name().equals("v8");

  private static Outcome run(String code) {
    return Programs.run(
        code,
        options -> options.flags(List.of("--experimental-vm-modules", "--expose-gc", "-e", code)));
  }

  @Test
  void anEngineWithoutThemNamesTheOther() {
    assumeTrue(!IS_V8);
    assertThat(run("new vm.SourceTextModule('')").stderr()).contains("Use --engine v8.");
  }

  @Test
  void aModuleLastsAsLongAsItsCodeAndNoLonger() {
    assumeTrue(IS_V8);
    String code =
        """
        async function load() {
          const context = vm.createContext();
          const initializeImportMeta = (meta) => (meta.answer = 42);
          const module = new vm.SourceTextModule('export default () => import.meta.answer', { context, initializeImportMeta });
          await module.link(() => {});
          await module.evaluate();
          return [new WeakRef(context), module.namespace.default];
        }
        (async () => {
          const kept = await load().then(([, exported]) => exported);
          const dropped = [];
          for (let i = 0; i < 10; i++) dropped.push(await load().then(([context]) => context));
          for (let i = 0; i < 3; i++) await new Promise(setImmediate).then(() => gc());
          console.log(kept(), dropped.filter((context) => context.deref()).length);
        })();
        """;
    assertThat(run(code)).isEqualTo(new Outcome("42 0\n", "", 0));
  }
}
