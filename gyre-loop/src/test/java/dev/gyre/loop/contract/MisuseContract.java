package dev.gyre.loop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.TcpSocket;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Mistakes that a kernel punishes only under load. The simulator must punish the same ones. */
abstract class MisuseContract extends LoopFixture {
  private static final int TOO_MUCH = 16 << 20;

  private final boolean isSimulated;
  private TcpSocket client;
  private TcpSocket served;

  MisuseContract(BackendContract contract) {
    super(contract);
    isSimulated = contract.name.equals("sim");
  }

  @BeforeEach
  void openEnds() {
    Ends ends = connect();
    client = ends.client();
    served = ends.served();
  }

  @AfterEach
  void closeEnds() {
    client.close();
    served.close();
  }

  @Test
  void aLentBufferThatIsKeptLosesItsBytes() {
    List<ByteBuffer> kept = new ArrayList<>();
    served.read(data -> kept.add(data.slice()), served::close);
    client.write(bytes("first"));
    runUntil(() -> !kept.isEmpty());
    client.write(ByteBuffer.allocate(TOO_MUCH));
    client.end();
    loop.run();

    assertThat(text(kept.get(0))).isNotEqualTo("first");
  }

  @Test
  void aBufferThatIsChangedDuringABlockedWriteArrivesChanged() {
    List<Throwable> caught = new ArrayList<>();
    loop.onUncaughtError(caught::add);
    ByteBuffer data = ByteBuffer.allocate(TOO_MUCH);
    client.write(data, (error, nothing) -> {});
    data.put(TOO_MUCH - 1, (byte) 1);
    ByteArrayOutputStream received = collect(served);
    client.end();
    loop.run();

    assertThat(received.toByteArray()[TOO_MUCH - 1]).isEqualTo((byte) 1);
    assertThat(caught).hasSize(isSimulated ? 1 : 0);
  }

  @Test
  void closingWithInputUnreadResetsAndLosesTheEndOfTheReply() {
    client.write(bytes("a request that is never read"));
    loop.run(RunMode.NO_WAIT);
    int taken = served.tryWrite(ByteBuffer.allocate(TOO_MUCH));
    for (int more = taken; more > 0; taken += more) {
      more = served.tryWrite(ByteBuffer.allocate(1 << 20));
    }
    served.close();
    List<ErrorCode> errors = new ArrayList<>();
    client.onError(error -> errors.add(error.code()));
    ByteArrayOutputStream received = collect(client);
    loop.run();

    assertThat(errors).containsExactly(ErrorCode.ECONNRESET);
    assertThat(received.size()).isPositive().isLessThan(taken);
  }
}
