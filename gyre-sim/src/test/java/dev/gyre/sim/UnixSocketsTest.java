package dev.gyre.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.Pipe;
import dev.gyre.loop.PipeServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnixSocketsTest extends LoopFixture {
  @TempDir Path folder;

  @Test
  void aSocketHasItsNameInThePrivateLayerUntilItsServerCloses() {
    String path = folder + "/a socket";
    PipeServer server =
        PipeServer.listen(
            loop,
            path,
            pipe -> {
              pipe.write(UTF_8.encode("你好"));
              pipe.close();
            });
    assertThatThrownBy(() -> PipeServer.listen(loop, path, Pipe::close))
        .hasMessageStartingWith("EADDRINUSE");
    assertThat(folder).isEmptyDirectory();
    Pipe client = Pipe.create(loop).connect(path, (error, none) -> server.close());
    client.read(
        data -> log.add(UTF_8.decode(data).toString()),
        () -> Pipe.create(loop).connect(path, (error, none) -> log.add(error.code().name())));

    runAndExpect("你好", "ENOENT");
  }
}
