package dev.gyre.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Descriptors;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.Terminal;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pipes, files and terminals, which only native calls can make. */
class DescriptorStreamTest {
  private static final int O_RDWR_NOCTTY = 0x102;

  @ParameterizedTest
  @ValueSource(strings = {"epoll", "io_uring"})
  void aPipeCarriesMoreThanItHolds(String backend) {
    ByteBuffer ends = Scratch.allocate(8);
    CFunction.returningInt("pipe").callOrThrow(Scratch.addressOf(ends));
    int[] received = {0};
    try (EventLoop loop = EventLoop.builder().backend(backend).build()) {
      Pipe reader = Pipe.open(loop, ends.getInt(0));
      Pipe writer = Pipe.open(loop, ends.getInt(4));
      assertThat(writer.write(ByteBuffer.allocate(1 << 20))).isFalse();
      writer.end();
      reader.read(data -> received[0] += data.remaining(), reader::close);
      loop.run();
      assertThat(loop.openHandles()).isEmpty();
    }
    assertThat(received[0]).isEqualTo(1 << 20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"epoll", "io_uring"})
  void aRegularFileIsAlwaysReady(String backend, @TempDir Path folder) throws IOException {
    int fd = open(Files.writeString(folder.resolve("input"), "redirected").toString());
    StringBuilder received = new StringBuilder();
    try (EventLoop loop = EventLoop.builder().backend(backend).build()) {
      assertThat(Descriptors.kindOf(loop, fd)).isEqualTo(Descriptors.Kind.FILE);
      Pipe.open(loop, fd).read(data -> received.append(UTF_8.decode(data)), () -> {});
      loop.run();
    }
    assertThat(received).hasToString("redirected");
  }

  @ParameterizedTest
  @ValueSource(strings = {"epoll", "io_uring"})
  void aRawTerminalGivesKeysAtOnceAndKnowsItsSize(String backend) {
    int master = open("/dev/ptmx");
    CFunction ioctl = CFunction.returningInt("ioctl");
    CFunction.returningInt("unlockpt").callOrThrow(master);
    int slave = (int) ioctl.callOrThrow(master, /* TIOCGPTPEER */ 0x5441, O_RDWR_NOCTTY);
    ByteBuffer size = Scratch.allocate(8).putShort(0, (short) 24).putShort(2, (short) 132);
    ioctl.callOrThrow(master, /* TIOCSWINSZ */ 0x5414, Scratch.addressOf(size));
    List<String> keys = new ArrayList<>();
    try (EventLoop loop = EventLoop.builder().backend(backend).build()) {
      Pipe keyboard = Pipe.open(loop, master);
      Terminal terminal = Terminal.open(loop, slave);
      assertThat(terminal.size()).isEqualTo(new Terminal.Size(132, 24));
      terminal.read(data -> keys.add(UTF_8.decode(data).toString()), () -> {});
      terminal.setRawMode(true);
      keyboard.write(UTF_8.encode("\r"));
      while (keys.isEmpty()) {
        loop.run(RunMode.ONCE);
      }
      terminal.setRawMode(false);
      keyboard.write(UTF_8.encode("line\r"));
      while (keys.size() < 2) {
        loop.run(RunMode.ONCE);
      }
    }
    assertThat(keys).containsExactly("\r", "line\n");
  }

  private static int open(String path) {
    try (Arena arena = Arena.ofConfined()) {
      return (int)
          CFunction.returningInt("open")
              .callOrThrow(arena.allocateFrom(path).address(), O_RDWR_NOCTTY);
    }
  }
}
