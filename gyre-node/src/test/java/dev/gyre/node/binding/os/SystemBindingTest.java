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
            const answered = Object.keys(os).filter((name) => {
              if (typeof os[name] !== 'function') return false;
              try {
                os[name](0);
                return true;
              } catch (error) {
                if (error.code !== 'ERR_ACCESS_DENIED') throw error;
              }
            });
            console.log(answered.join(' '));
            """,
            options -> options.environment(Map.of()).policy((permission, resource) -> false));

    assertThat(outcome.stderr()).isEmpty();
    assertThat(outcome.stdout()).isEqualTo("arch endianness machine platform tmpdir type\n");
  }
}
