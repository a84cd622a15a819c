package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.engine.Engines;
import dev.gyre.node.Programs.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedCodeTest {
  @Test
  void anEsModulesCodeIsSavedOnRequestAndServesTheNextRun(@TempDir Path folder) throws IOException {
    assumeTrue(Engines.choose(System.getProperty("gyre.engine"), Set.of()).name().equals("v8"));
    Path saved = folder.resolve("saved.code");
    Path main =
        Files.writeString(
            folder.resolve("main.mjs"),
            "// long enough to be worth keeping\n".repeat(3000)
                + """
                import { statSync } from 'node:fs';
                const identity = () => statSync('saved.code', { throwIfNoEntry: false })?.ino;
                const before = identity();
                (await import('node:module')).flushCompileCache();
                console.log(import.meta.main, identity() === before ? 'served' : 'saved');
                """);

    assertThat(Programs.run(main, options -> options.codeCache(saved)))
        .isEqualTo(new Outcome("true saved\n", "", 0));
    assertThat(Programs.run(main, options -> options.codeCache(saved)))
        .isEqualTo(new Outcome("true served\n", "", 0));
  }
}
