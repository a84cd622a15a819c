package dev.gyre.loop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Flows;
import dev.gyre.loop.Framing;
import dev.gyre.loop.TcpSocket;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.concurrent.SubmissionPublisher;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Framing, piping and bridges: what is built on a stream's bytes. */
abstract class MessageContract extends LoopFixture {
  MessageContract(BackendContract contract) {
    super(contract);
  }

  /** A socket to which the peer has sent all of {@code text}, and its end. */
  private TcpSocket given(String text) {
    Ends ends = connect();
    ends.client().write(bytes(text));
    ends.client().shutdown(MUST_SUCCEED);
    loop.run();
    ends.served().onClose(ends.client()::close);
    ends.served()
        .onError(
            error -> {
              note(error.code());
              ends.served().close();
            });
    return ends.served();
  }

  @Test
  void aPauseHoldsBackLaterMessagesAndTheEnd() {
    TcpSocket socket = given("one\r\n\n三\n");
    socket.read(
        Framing.lines(8),
        line -> {
          note(text(line));
          socket.pause();
          loop.setImmediate(socket::resume);
        },
        () -> socket.close(() -> note("end")));
    loop.run();
    assertThat(log).containsExactly("poll: one", "pending: ", "pending: 三", "close: end");
  }

  @Test
  void aHeaderCanChangeTheFramingOfWhatFollows() {
    TcpSocket socket = given("3\na\nbrest\n");
    Consumer<ByteBuffer> onBody =
        body -> {
          note(text(body));
          socket.read(rest -> note(text(rest)), socket::close);
        };
    socket.read(
        Framing.lines(8),
        header -> socket.read(Framing.fixed(Integer.parseInt(text(header))), onBody, socket::close),
        socket::close);
    loop.run();
    assertThat(log).containsExactly("poll: a\nb", "poll: rest\n");
  }

  @ParameterizedTest
  @CsvSource({"a|long|b|, false, EMSGSIZE", "a|cut, false, EOF", "a|cut, true, cut"})
  void noMessageIsCutOrDroppedInSilence(String sent, boolean untilEnd, String last) {
    Framing.Delimited bars = Framing.delimited(new byte[] {'|'}, 3);
    TcpSocket socket = given(sent);
    socket.read(untilEnd ? bars.orUntilEnd() : bars, part -> note(text(part)), socket::close);
    loop.run();
    assertThat(log).containsExactly("poll: a", "poll: " + last);
  }

  @Test
  void messagesLargerThanAReadComeWhole() {
    Framing framing = Framing.lengthPrefixed(1 << 20);
    Ends ends = connect();
    List<Integer> sizes = List.of(0, 300_000, 1, 70_000);
    sizes.forEach(size -> ends.client().write(framing.frame(ByteBuffer.wrap(noise(size)))));
    ends.client().end();
    List<byte[]> received = new ArrayList<>();
    ends.served().read(framing, message -> received.add(arrayOf(message)), ends.served()::close);
    loop.run();
    assertThat(received).containsExactlyElementsOf(sizes.stream().map(LoopFixture::noise).toList());
  }

  @Test
  void aPipeWaitsForItsTargetAndPassesOnTheEnd() {
    Ends in = connect();
    Ends out = connect();
    byte[] sent = noise(12 << 20);
    in.client().write(ByteBuffer.wrap(sent));
    in.client().end();
    in.served()
        .pipeTo(
            out.client(),
            (error, nothing) -> {
              log.add("piped " + error);
              in.served().close();
              out.client().close();
            });
    runUntil(() -> !in.served().isActive());
    assertThat(out.client().queuedBytes()).isBetween(1L, 1L << 20);

    ByteArrayOutputStream received = collect(out.served());
    loop.run();
    assertThat(received.toByteArray()).isEqualTo(sent);
    assertThat(log).containsExactly("piped null");
  }

  @Test
  void closingOneEndOfAPipeClosesTheOtherAndTellsEveryListenerInOrder() {
    Ends ends = connect();
    ends.client().onClose(() -> note("first"));
    ends.served().pipeTo(ends.client(), noting("pipe"));
    ends.served().onClose(() -> note("source"));
    ends.client().close(() -> note("last"));
    loop.run();
    assertThat(log)
        .containsExactly("close: first", "close: pipe ECANCELED", "close: last", "close: source");
  }

  @Test
  void aPublisherGivesOnlyWhatIsAskedFor() {
    TcpSocket socket = given("a\nb\nc\n");
    List<Flow.Subscription> subscription = new ArrayList<>();
    Flows.publisherOf(loop, socket, Framing.lines(1))
        .subscribe(
            new Flow.Subscriber<>() {
              @Override
              public void onSubscribe(Flow.Subscription given) {
                subscription.add(given);
                given.request(2);
              }

              @Override
              public void onNext(ByteBuffer line) {
                log.add(text(line));
              }

              @Override
              public void onError(Throwable error) {
                log.add(error.toString());
              }

              @Override
              public void onComplete() {
                log.add("complete");
                socket.close();
              }
            });
    runUntil(() -> !log.isEmpty());
    assertThat(log).containsExactly("a", "b");
    subscription.get(0).request(Long.MAX_VALUE);
    loop.run();
    assertThat(log).containsExactly("a", "b", "c", "complete");
  }

  @Test
  void aSubscriberWritesAllThatIsPublishedAndThenTheEnd() {
    Ends ends = connect();
    ByteArrayOutputStream received = collect(ends.served());
    byte[] sent = noise(4 << 20);
    try (SubmissionPublisher<ByteBuffer> publisher = new SubmissionPublisher<>(loop, 64)) {
      publisher.subscribe(
          Flows.subscriberOf(
              loop, ends.client(), (error, nothing) -> ends.client().close(() -> note(error))));
      for (int at = 0; at < sent.length; at += 1 << 17) {
        publisher.submit(ByteBuffer.wrap(sent, at, 1 << 17));
      }
    }
    loop.run();
    assertThat(received.toByteArray()).isEqualTo(sent);
    assertThat(log).containsExactly("close: null");
  }
}
