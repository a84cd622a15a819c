package dev.gyre.loop.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Descriptors;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.PipeServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unix domain sockets, descriptors and blocking streams. */
abstract class PipeContract extends LoopFixture {
  @TempDir Path folder;

  PipeContract(BackendContract contract) {
    super(contract);
  }

  @Test
  void aUnixSocketEchoesAndRemovesItsFile() {
    Path path = folder.resolve("a socket");
    assertThat(echoThrough(path.toString())).isEqualTo("你好");
    assertThat(path).doesNotExist();
  }

  @Test
  void anAbstractNameWorksOrIsRefused() {
    String name = "\0" + folder;
    if (hasDescriptors()) {
      assertThat(echoThrough(name)).isEqualTo("你好");
    } else {
      assertRefused(ErrorCode.ENOTSUP, () -> echoThrough(name));
    }
  }

  @Test
  void aFileInTheWayIsRefusedAndKept() throws IOException {
    Path path = Files.writeString(folder.resolve("taken"), "mine");
    assertRefused(ErrorCode.EADDRINUSE, () -> echoThrough(path.toString()));
    assertThat(path).hasContent("mine");
    assertRefused(ErrorCode.EINVAL, () -> echoThrough(folder + "/" + "long".repeat(40)));
  }

  @Test
  void aMissingSocketFailsInThePendingPhase() {
    Pipe pipe = Pipe.create(loop).connect(folder + "/none", noting("connect"));
    loop.run();
    assertThat(log).containsExactly("pending: connect ENOENT");
    pipe.close();
  }

  @Test
  void blockingStreamsAreServedOnHelperThreads() {
    byte[] sent = noise(300_000);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Pipe pipe = Pipe.over(loop, new ByteArrayInputStream(sent), out);
    echo(pipe);
    loop.run();
    assertThat(Arrays.mismatch(out.toByteArray(), sent)).isEqualTo(-1);
  }

  @Test
  void standardStreamsAreBorrowedAndCarryEveryByte() throws IOException {
    String sent = "行\r\n".repeat(200_000);
    Process cat = new ProcessBuilder(commandFor(Cat.class)).redirectErrorStream(true).start();
    try {
      Pipe pipe = Pipe.over(loop, cat.getInputStream(), cat.getOutputStream());
      pipe.write(bytes(sent));
      pipe.shutdown(MUST_SUCCEED);
      ByteArrayOutputStream received = collect(pipe);
      loop.run();
      assertThat(ByteBuffer.wrap(received.toByteArray()).mismatch(bytes(sent + "still open")))
          .isEqualTo(-1);
    } finally {
      cat.destroyForcibly();
    }
  }

  @Test
  void aDescriptorTravelsWithItsBytesOrIsRefused() {
    if (!hasDescriptors()) {
      assertRefused(ErrorCode.ENOTSUP, () -> Descriptors.socketPair(loop));
      assertRefused(ErrorCode.ENOTSUP, () -> Pipe.open(loop, 3));
      return;
    }
    Descriptors.Pair pair = Descriptors.socketPair(loop);
    assertThat(Descriptors.kindOf(loop, pair.first())).isEqualTo(Descriptors.Kind.PIPE);
    Pipe sender = Pipe.open(loop, pair.first());
    Pipe receiver = Pipe.open(loop, pair.second());
    assertRefused(ErrorCode.EEXIST, () -> Pipe.open(loop, pair.first()));
    Ends ends = connect();
    sender.writeWithDescriptor(
        bytes("!"),
        ends.served().descriptor(),
        (error, result) -> {
          ends.served().close();
          sender.close();
        });
    receiver.acceptDescriptors();
    receiver.read(
        data -> {
          int copy = receiver.takeDescriptor();
          note(Descriptors.kindOf(loop, copy));
          TcpSocket socket = TcpSocket.open(loop, copy);
          socket.write(bytes("from the copy"));
          socket.end();
        },
        receiver::close);
    ByteArrayOutputStream received = collect(ends.client());
    loop.run();
    assertThat(log).containsExactly("poll: TCP");
    assertThat(received.toString(UTF_8)).isEqualTo("from the copy");
  }

  @Test
  void whatIsNoTerminalIsRefused() {
    assertRefused(ErrorCode.ENOTTY, () -> Terminal.open(loop, 1_000_000));
  }

  private String echoThrough(String path) {
    PipeServer server = PipeServer.listen(loop, path, LoopFixture::echo);
    assertThat(server.path()).isEqualTo(path);
    Pipe client = Pipe.create(loop).connect(path, MUST_SUCCEED);
    client.write(bytes("你好"));
    client.shutdown(MUST_SUCCEED);
    ByteArrayOutputStream received = collect(client);
    server.unref();
    loop.run();
    server.close();
    return received.toString(UTF_8);
  }
}
