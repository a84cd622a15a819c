package dev.gyre.node;

import static dev.gyre.node.Embedding.failureOf;
import static dev.gyre.node.Embedding.resultOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedStreamsTest {
  record Tick(int number) {}

  interface Ticks {
    Flow.Publisher<Tick> count(int limit);
  }

  private NodeRuntime node;
  private NodeModule streams;

  @BeforeEach
  void start(@TempDir Path root) throws IOException {
    Files.writeString(
        root.resolve("streams.mjs"),
        """
        import { pipeline } from 'node:stream/promises';
        export let made = 0, ended = false;
        export async function* count(limit) {
          try { while (made < limit) yield { number: ++made }; } finally { ended = true; }
        }
        export const copy = (from, to) => pipeline(from, to);
        export const same = (stream) => stream;
        export const take = (stream, limit) => stream.take(limit).toArray();
        export const peek = (stream) => new Promise((resolve) => stream.once('readable', resolve));
        """);
    node = Embedding.quiet().root(root).build();
    streams = node.module("./streams.mjs");
  }

  @AfterEach
  void close() {
    node.close();
  }

  @Test
  void bytesPassBothWaysUnchanged() throws IOException {
    byte[] bytes = new byte[300_000];
    new Random(1).nextBytes(bytes);
    var copy = new ByteArrayOutputStream();
    resultOf(streams.call("copy", Void.class, new ByteArrayInputStream(bytes), copy));
    assertThat(copy.toByteArray()).isEqualTo(bytes);
    try (var back =
        resultOf(streams.call("same", InputStream.class, new ByteArrayInputStream(bytes)))) {
      assertThat(back.readAllBytes()).isEqualTo(bytes);
    }
  }

  @Test
  void aWebStreamOfTextIsReadAsUtf8() throws IOException {
    try (var in = resultOf(node.eval("new Response('你好').body", InputStream.class))) {
      assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo("你好");
    }
  }

  @Test
  void anErrorOfEitherSideReachesTheReader() throws IOException {
    String broken = "(async function* () { yield 'a'; throw new Error('torn'); })()";
    try (var in = resultOf(node.eval(broken, InputStream.class))) {
      assertThat(in.read()).isEqualTo('a');
      assertThatThrownBy(in::read).isInstanceOf(IOException.class).hasRootCauseMessage("torn");
    }
    InputStream closed = InputStream.nullInputStream();
    closed.close();
    assertThat(failureOf(streams.call("take", Object.class, closed, 1), JavaScriptException.class))
        .hasCauseInstanceOf(IOException.class);
  }

  @Test
  void anEndlessInputIsReadOnlyAsFarAsAskedAndClosedWithTheRuntime() {
    AtomicInteger reads = new AtomicInteger();
    AtomicInteger closes = new AtomicInteger();
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return 0;
          }

          @Override
          public int read(byte[] into, int offset, int length) {
            reads.incrementAndGet();
            return length;
          }

          @Override
          public void close() {
            closes.incrementAndGet();
          }
        };
    resultOf(streams.call("peek", Void.class, endless));
    resultOf(
        node.eval(
            "(async () => { for (let i = 0; i < 50; i++) await require('fs/promises').stat('.'); })()",
            Void.class));
    node.close();
    assertThat(reads.get()).isBetween(1, 2);
    assertThat(closes).hasValue(1);
  }

  @Test
  void aGeneratorRunsOnlyOnDemandAndEndsWhenCancelled() throws InterruptedException {
    Recorder recorder = new Recorder();
    streams.as(Ticks.class).count(1000).subscribe(recorder);
    recorder.subscription.request(2);
    assertThat(List.of(recorder.next(), recorder.next())).containsExactly(new Tick(1), new Tick(2));
    assertThat(resultOf(streams.get("made", int.class))).isEqualTo(2);
    recorder.subscription.cancel();
    assertThat(resultOf(streams.get("ended", boolean.class))).isTrue();
  }

  @Test
  void aPublisherCompletesAndServesOneSubscriber() throws InterruptedException {
    Flow.Publisher<Tick> ticks = streams.as(Ticks.class).count(1);
    Recorder first = new Recorder();
    ticks.subscribe(first);
    first.subscription.request(Long.MAX_VALUE);
    assertThat(List.of(first.next(), first.next())).containsExactly(new Tick(1), "complete");
    Recorder second = new Recorder();
    ticks.subscribe(second);
    assertThat(second.next()).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aScriptTakesFromAnEndlessPublisherAndThenCancelsIt() {
    AtomicInteger sent = new AtomicInteger();
    CompletableFuture<Integer> cancelledAfter = new CompletableFuture<>();
    Flow.Publisher<Tick> endless =
        subscriber ->
            subscriber.onSubscribe(
                new Flow.Subscription() {
                  @Override
                  public void request(long count) {
                    for (long i = 0; i < count; i++) {
                      subscriber.onNext(new Tick(sent.incrementAndGet()));
                    }
                  }

                  @Override
                  public void cancel() {
                    cancelledAfter.complete(sent.get());
                  }
                });
    assertThat(resultOf(streams.call("take", Tick[].class, endless, 2)))
        .containsExactly(new Tick(1), new Tick(2));
    assertThat(resultOf(cancelledAfter)).isLessThan(20);
  }

  private static final class Recorder implements Flow.Subscriber<Tick> {
    private final BlockingQueue<Object> signals = new LinkedBlockingQueue<>();
    Flow.Subscription subscription;

    Object next() throws InterruptedException {
      return signals.poll(2, MINUTES);
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
      subscription = given;
    }

    @Override
    public void onNext(Tick tick) {
      signals.add(tick);
    }

    @Override
    public void onError(Throwable failure) {
      signals.add(failure);
    }

    @Override
    public void onComplete() {
      signals.add("complete");
    }
  }
}
