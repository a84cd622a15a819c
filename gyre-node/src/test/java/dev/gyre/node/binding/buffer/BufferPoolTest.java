package dev.gyre.node.binding.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.Programs;
import org.junit.jupiter.api.Test;

class BufferPoolTest {
  @Test
  void aByteStreamCopiesAPooledBufferRatherThanEmptyItsNeighbours() {
    var outcome =
        Programs.run(
            """
            const neighbour = Buffer.from('kept');
            const stream = new ReadableStream({ type: 'bytes', start: (c) => c.enqueue(Buffer.from('sent')) });
            stream.getReader({ mode: 'byob' }).read(Buffer.allocUnsafe(4))
              .then(({ value }) => console.log(`${Buffer.from(value)} ${neighbour}`));
            """);

    assertThat(outcome.stdout()).isEqualTo("sent kept\n");
  }

  @Test
  void aSizeAboveTheLimitIsRefusedWithTheLimit() {
    var outcome = Programs.run("Buffer.alloc(2 ** 31 - 8)");

    assertThat(outcome.stderr()).contains("ERR_OUT_OF_RANGE", "<= 2147483639");
  }
}
