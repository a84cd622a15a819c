package dev.gyre.loop.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.Profile;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.TcpSocket;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Reading, writing, back-pressure and the order of their callbacks. */
abstract class StreamContract extends LoopFixture {
  /** More than the kernel buffers for a reader that is not reading. */
  private static final int TOO_MUCH = 16 << 20;

  private TcpSocket client;
  private TcpSocket served;

  StreamContract(BackendContract contract) {
    super(contract);
  }

  private void open() {
    Ends ends = connect();
    client = ends.client();
    served = ends.served();
  }

  @AfterEach
  void closeEnds() {
    if (client != null) {
      client.close();
      served.close();
    }
  }

  @Test
  void smallWritesAndTheirShutdownCompleteInThePendingPhase() {
    open();
    client.write(bytes("a"), noting("a"));
    client.write(new ByteBuffer[] {bytes("b"), bytes(""), bytes("c")}, noting("bc"));
    client.shutdown(noting("shutdown"));
    served.read(data -> note(text(data)), () -> note("end"));
    assertThat(log).isEmpty();
    loop.run();
    assertThat(log)
        .containsExactly(
            "pending: a", "pending: bc", "pending: shutdown", "poll: abc", "poll: end");
  }

  @Test
  void node10ShutsDownInPoll() {
    useProfile(Profile.NODE10);
    open();
    client.shutdown(noting("shutdown"));
    loop.run();
    assertThat(log).containsExactly("poll: shutdown");
  }

  @Test
  void theEndComesATurnAfterTheLastData() {
    open();
    client.write(bytes("last"));
    client.close();
    loop.run();
    served.read(data -> loop.setImmediate(() -> note("immediate")), () -> note("end"));
    loop.run();
    assertThat(log).containsExactly("check: immediate", "poll: end");
  }

  @Test
  void aBlockedWriteCompletesInPollAndThenDrains() {
    open();
    ByteBuffer data = ByteBuffer.allocateDirect(TOO_MUCH).put(noise(TOO_MUCH)).position(3);
    client.onDrain(
        () -> {
          note("drain");
          client.end();
        });
    assertThat(client.write(data, noting("written"))).isFalse();
    assertThat(client.queuedBytes()).isPositive();
    assertThat(client.tryWrite(bytes("jumps the queue"))).isZero();
    ByteArrayOutputStream received = collect(served);
    loop.run();
    assertThat(log).containsExactly("poll: written", "poll: drain");
    assertThat(ByteBuffer.wrap(received.toByteArray()).mismatch(data)).isEqualTo(-1);
    assertThat(client.queuedBytes()).isZero();
  }

  @Test
  void anEchoWithBackPressureReturnsEveryByteAfterAHalfClose() {
    open();
    byte[] sent = noise(TOO_MUCH);
    echo(served);
    client.write(ByteBuffer.wrap(sent));
    client.shutdown(MUST_SUCCEED);
    runUntil(() -> !served.isActive());
    ByteArrayOutputStream received = collect(client);
    loop.run();
    assertThat(Arrays.mismatch(received.toByteArray(), sent)).isEqualTo(-1);
  }

  @Test
  void endingAgainOrAfterAShutdownDropsNothing() {
    open();
    client.write(ByteBuffer.allocate(TOO_MUCH));
    client.shutdown(noting("shutdown"));
    client.end();
    client.end();
    ByteArrayOutputStream received = collect(served);
    loop.run();
    assertThat(received.size()).isEqualTo(TOO_MUCH);
    assertThat(log).containsExactly("poll: shutdown");
    assertThat(client.isClosing()).isTrue();
    client.end();
  }

  @Test
  void pausingLosesNothingAndReportsNothing() {
    open();
    served.read(data -> note(text(data)), () -> note("end"));
    loop.run(RunMode.NO_WAIT);
    client.write(bytes("held"));
    served.pause();
    client.close();
    loop.run();
    assertThat(log).isEmpty();
    served.resume();
    loop.run();
    assertThat(log).containsExactly("poll: held", "poll: end");
  }

  @Test
  void tryWriteMovesThePositions() {
    open();
    ByteBuffer first = bytes("ab");
    ByteBuffer second = bytes("cde");
    assertThat(client.tryWrite(first, second)).isEqualTo(5);
    assertThat(first.remaining() + second.remaining()).isZero();
    client.close();
    ByteArrayOutputStream received = collect(served);
    loop.run();
    assertThat(received.toString(UTF_8)).isEqualTo("abcde");
  }

  @Test
  void closingKeepsWhatWentAndCancelsTheRest() {
    open();
    client.write(bytes("small"), noting("small"));
    client.write(ByteBuffer.allocate(TOO_MUCH), noting("large"));
    client.close(() -> note("closed"));
    loop.run();
    assertThat(log).containsExactly("close: small", "close: large ECANCELED", "close: closed");
    assertThatThrownBy(() -> client.write(bytes("late"))).hasMessageContaining("closed TcpSocket");
  }

  @Test
  void nothingCanBeWrittenAfterShutdown() {
    open();
    client.shutdown(MUST_SUCCEED);
    loop.run();
    client.onError(error -> note("onError " + error.code()));
    client.write(bytes("x"), noting("write"));
    client.write(bytes("y"));
    client.shutdown(noting("again"));
    loop.run();
    assertThat(log)
        .containsExactly(
            "pending: write EPIPE", "pending: onError EPIPE", "pending: again ENOTCONN");
  }

  @Test
  void aBlockedWriteFailsWhenThePeerGoes() {
    open();
    client.write(ByteBuffer.allocate(TOO_MUCH), noting("write"));
    served.close();
    loop.run();
    assertThat(log).singleElement().isIn("poll: write ECONNRESET", "poll: write EPIPE");
  }

  @Test
  void aThrowEndsTheRunAndTheNextRunLosesNothing() {
    open();
    client.write(
        bytes("a"),
        (error, result) -> {
          throw new ArithmeticException();
        });
    client.write(bytes("b"), noting("b"));
    client.shutdown(MUST_SUCCEED);
    served.read(
        data -> {
          throw new IllegalStateException(text(data));
        },
        () -> note("end"));
    assertThatThrownBy(loop::run).isInstanceOf(ArithmeticException.class);
    assertThatThrownBy(loop::run).hasMessage("ab");
    loop.run();
    assertThat(log).containsExactly("pending: b", "poll: end");
  }

  @Test
  void endingWithInputUnreadLosesNoneOfTheReply() {
    Ends ends = connect();
    byte[] reply = noise(1 << 20);
    ends.client().write(bytes("a request that is never read"));
    loop.run(RunMode.NO_WAIT);
    ends.served().write(ByteBuffer.wrap(reply));
    ends.served().end();
    ByteArrayOutputStream received = collect(ends.client());
    loop.run();
    assertThat(Arrays.mismatch(received.toByteArray(), reply)).isEqualTo(-1);
  }
}
