package dev.gyre.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.engine.Args;
import dev.gyre.engine.EngineOptions;
import dev.gyre.engine.Intrinsics;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NativeFunction;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How long callbacks, pinned memory and weakly held values last. */
abstract class LifetimesContract extends ValuesContract {
  private final List<JsFunction> taken = new ArrayList<>();
  private final List<ByteBuffer> pinned = new ArrayList<>();
  private final NativeFunction takeCallback = action(args -> taken.add(args.callback(0)));
  private final NativeFunction pin =
      action(
          args -> {
            taken.add(args.callback(1));
            pinned.add(args.pin(0, taken.get(0)));
          });

  @Test
  void aCallbackEndsWhenItHasRun() {
    run("globalThis.calls = 0; a(() => calls++)", takeCallback);
    assertThat(engine.liveHandles()).isOne();
    taken.get(0).run();
    taken.get(0).run();
    assertThat(run("return calls").int32(0)).isOne();
  }

  @Test
  void aListenerLastsUntilItIsReleased() {
    run("globalThis.calls = 0; a(() => calls++)", action(args -> taken.add(args.listener(0))));
    taken.get(0).run();
    taken.get(0).run();
    assertThat(engine.liveHandles()).isOne();
    taken.get(0).release();
    taken.get(0).release();
    taken.get(0).run();
    assertThat(run("return calls").int32(0)).isEqualTo(2);
  }

  @Test
  void aCallThatThrowsReleasesWhatItTook() {
    NativeFunction failing =
        action(
            args -> {
              args.pin(1, args.callback(0));
              args.listener(0);
              args.string(0);
            });
    assertThat(text("try { a(() => {}, new ArrayBuffer(1)) } catch (e) { return e.code }", failing))
        .isEqualTo("ERR_INVALID_ARG_TYPE");
    assertThat(engine.liveHandles()).isZero();
  }

  @Test
  void anotherThreadMayFillPinnedMemory() throws InterruptedException {
    run("const m = new Uint8Array(4); a(m.subarray(1), () => { globalThis.seen = m.join() })", pin);
    assertThat(engine.liveHandles()).isEqualTo(2);
    engine.collectGarbage();
    Thread pool = new Thread(() -> pinned.get(0).put(new byte[] {1, 2}));
    pool.start();
    pool.join();
    taken.get(0).run();
    assertThat(text("return seen")).isEqualTo("0,1,2,0");
  }

  @Test
  void pinnedMemoryOutlastsItsBuffer() {
    run("const m = new Uint8Array(1 << 20).fill(7); a(m, () => {}); m.buffer.transfer(1)", pin);
    engine.collectGarbage();
    assertThat(pinned.get(0).get((1 << 20) - 1)).isEqualTo((byte) 7);
    taken.get(0).run();
  }

  @Test
  void pinnedMemoryMayShrinkMeanwhile() {
    String body =
        """
        const m = new ArrayBuffer(1 << 20, { maxByteLength: 1 << 20 });
        a(m, () => { globalThis.seen = new Uint8Array(m).join() });
        m.resize(2);
        new Uint8Array(m)[1] = 8;
        """;
    run(body, pin);
    pinned.get(0).put(0, (byte) 5).put((1 << 20) - 1, (byte) 6);
    taken.get(0).run();
    assertThat(text("return seen")).isEqualTo("5,8");
  }

  @Test
  void pinnedMemoryOutlastsTheEngine() {
    run("a(new Uint8Array(1 << 20).fill(7), () => {})", pin);
    reopen(EngineOptions.DEFAULT);
    assertThat(pinned.get(0).get(99)).isEqualTo((byte) 7);
  }

  @Test
  void memoryMovesAndIsSharedBetweenWorlds() {
    String leave =
        """
        const [moved, shared] = [new Uint8Array([1, 2]).buffer, new SharedArrayBuffer(1)];
        const handles = [a.detach(moved), a.share(shared)];
        new Uint8Array(shared)[0] = moved.detached ? 3 : 0;
        return handles;
        """;
    Args handles = run(leave, group(Intrinsics.MEMORY)).array(0);
    List<Object> memory = List.of(handles.handle(0, Object.class), handles.handle(1, Object.class));
    reopen(EngineOptions.DEFAULT);
    String arrive = "return b.map((it) => new Uint8Array(a.adopt(it))).join() + a.adopt(c)";
    assertThat(text(arrive, group(Intrinsics.MEMORY), memory, this)).isEqualTo("1,2,3undefined");
  }

  @Test
  void aJavaObjectIsLetGoWhenNoScriptHoldsIt() {
    WeakReference<Object> watched = lend();
    engine.collectGarbage();
    System.gc();
    assertThat(watched.get()).isNull();
  }

  private WeakReference<Object> lend() {
    Object object = new Object();
    run("typeof a", object);
    return new WeakReference<>(object);
  }

  @Test
  void weakTargetsGoAndFinalizersComeThroughTheHost() throws InterruptedException {
    run(
        """
        globalThis.registry = new FinalizationRegistry((held) => { globalThis.finalized = held });
        globalThis.weak = new WeakRef({});
        registry.register(weak.deref(), 'gone');
        """);
    engine.microtasks().runAll();
    engine.collectGarbage();
    assertThat(text("return weak.deref() + ' ' + globalThis.finalized"))
        .isEqualTo("undefined undefined");
    serveUntil("globalThis.finalized === 'gone'");
  }

  @Test
  void aCallbackRunsInTheContextThatItWasTakenIn() {
    String body =
        """
        globalThis.context = a;
        globalThis.seen = [];
        a.set('taken');
        b(() => { seen.push(a.get()); a.set('inside') });
        b(() => { throw 1 });
        Promise.resolve().then(() => seen.push(a.get()));
        a.set('outer');
        """;
    run(body, group(Intrinsics.ASYNC_CONTEXT), takeCallback);
    taken.get(0).run();
    assertThat(text("return context.get()")).isEqualTo("outer");
    engine.microtasks().runAll();
    assertThat(text("return seen.join()")).isEqualTo("taken,taken");
    assertThatThrownBy(taken.get(1)::run).isInstanceOf(RuntimeException.class);
    assertThat(text("return context.get()")).isEqualTo("taken");
  }
}
