package dev.gyre.loop.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.Descriptors;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Handle;
import dev.gyre.loop.IoHandle;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.PipeServer;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.Terminal;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
  void aWithdrawnReadOfStandardInputLeavesLaterBytesToAChild() throws Exception {
    Process program =
        new ProcessBuilder(commandFor(InputHandOver.class)).redirectErrorStream(true).start();
    try (BufferedReader output = program.inputReader(UTF_8)) {
      try (OutputStream input = program.getOutputStream()) {
        input.write("first".getBytes(UTF_8));
        input.flush();
        assertThat(output.readLine()).isEqualTo("paused after first");
        input.write("second".getBytes(UTF_8));
      }
      assertThat(output.lines()).containsExactly("second");
    } finally {
      program.destroyForcibly().waitFor();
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
  void whatASocketHasNotReportedGoesWithItsDescriptor() {
    assumeTrue(hasDescriptors());
    Ends ends = connect();
    byte[] sent = noise(100_000);
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    ends.client().write(ByteBuffer.wrap(sent));
    ends.client().shutdown(MUST_SUCCEED);
    ends.served()
        .read(
            data -> {
              received.writeBytes(arrayOf(data));
              ends.served().pause();
            },
            () -> {});
    runUntil(() -> received.size() > 0);
    ByteArrayOutputStream rest = collect(TcpSocket.open(loop, handOver(ends.served())));
    loop.run();
    received.writeBytes(rest.toByteArray());
    assertThat(Arrays.mismatch(received.toByteArray(), sent)).isEqualTo(-1);
    ends.client().close();
  }

  @Test
  void connectionsThatAServerHasNotReportedGoWithItsDescriptor() {
    assumeTrue(hasDescriptors());
    List<TcpSocket> served = new ArrayList<>();
    TcpServer server = TcpServer.listen(loop, ANY_PORT, served::add);
    for (int i = 0; i < 10; i++) {
      TcpSocket.create(loop).connect(server.localAddress(), MUST_SUCCEED);
    }
    runUntil(() -> !served.isEmpty());
    TcpServer.open(loop, handOver(server), 16, served::add);
    runUntil(() -> served.size() == 10);
    loop.openHandles().forEach(Handle::close);
  }

  /** Closes a handle, and returns the copy of its descriptor that another process would get. */
  private int handOver(IoHandle handle) {
    Descriptors.Pair pair = Descriptors.socketPair(loop);
    Pipe sender = Pipe.open(loop, pair.first());
    Pipe receiver = Pipe.open(loop, pair.second());
    List<Integer> copies = new ArrayList<>();
    sender.writeWithDescriptor(bytes("!"), handle.descriptor(), (error, result) -> sender.close());
    handle.close();
    receiver.acceptDescriptors();
    receiver.read(data -> copies.add(receiver.takeDescriptor()), () -> {});
    runUntil(() -> !copies.isEmpty());
    receiver.close();
    return copies.get(0);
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
