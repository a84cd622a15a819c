package dev.gyre.node.binding.os;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.Programs;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SystemBindingTest {
  @Test
  void aRefusingPolicyLeavesOnlyWhatTellsNothingOfTheMachine() {
    var outcome =
        Programs.run(
            """
            const os = require('os');
            const harmless = ['arch', 'endianness', 'machine', 'platform', 'tmpdir', 'type'];
            for (const name of Object.keys(os).sort()) {
              if (typeof os[name] !== 'function' || harmless.includes(name)) continue;
              try {
                const answer = os[name](0);
                console.log(name, String(name === 'cpus' ? answer.map((cpu) => cpu.model) : answer));
              } catch (error) {
                if (error.code !== 'ERR_ACCESS_DENIED') throw error;
              }
            }
            """,
            options -> options.environment(Map.of()).policy((permission, resource) -> false));

    assertThat(outcome.stderr()).isEmpty();
    assertThat(outcome.stdout())
        .matches(
"""
availableParallelism 1
cpus unknown
freemem (\\d+)
homedir /
loadavg 0,0,0
release 0.0.0
totalmem \\1
""");
  }
}
