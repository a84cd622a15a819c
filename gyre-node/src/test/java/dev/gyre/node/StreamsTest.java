package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Where Gyre's streams differ from Node's on purpose. */
class StreamsTest {
  @Test
  void destroyingAPairAfterOneSideIsOverClosesTheOther() {
    Programs.Outcome outcome =
        Programs.run(
            """
            const { Duplex, Readable, Writable } = require('stream');
            const writable = new Writable().on('error', (error) => console.log('writable', error.message));
            const readable = Readable.from([]);
            const pair = Duplex.from({ readable, writable }).on('error', () => {}).resume();
            readable.on('close', () => pair.destroy(new Error('stopped')));
            """);
    assertThat(outcome).isEqualTo(new Programs.Outcome("writable stopped\n", "", 0));
  }

  @Test
  void namesOfListenersThatAreGoneAreForgotten() {
    Programs.Outcome outcome =
        Programs.run(
            """
            const stream = new (require('stream').Writable)();
            for (const name of ['reply-1', 'constructor', 'drain']) stream.once(name, () => {}).emit(name);
            console.log(Object.keys(stream._events).join());
            """);
    assertThat(outcome.stdout()).isEqualTo("close,error,prefinish,finish,drain\n");
  }
}
