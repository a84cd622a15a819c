package dev.gyre.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.engine.Args;
import dev.gyre.engine.Engine;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Intrinsics;
import dev.gyre.engine.NativeFunction;
import dev.gyre.engine.NodeError;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Values, and calls in both directions. */
abstract class ValuesContract extends World {
  @Test
  void javasValuesArriveAsThePortSays() {
    List<Object> values =
        Arrays.asList(
            null,
            Engine.NULL,
            true,
            7,
            1L << 40,
            0.5,
            BigInteger.TWO.pow(70).negate(),
            TimeUnit.DAYS,
            Map.of("k", List.of(1)));
    assertThat(text("return a.map((v) => typeof v + ':' + (v?.k ?? v)).join(' ')", values))
        .isEqualTo(
            "undefined:undefined object:null boolean:true number:7 number:1099511627776 number:0.5"
                + " bigint:-1180591620717411303424 string:DAYS object:1");
  }

  @Test
  void anyTextCrossesUnchanged() {
    for (String text : List.of("", "a?", "é\0", "中文 😀", "\ud800", "x".repeat(5_000_000) + "中")) {
      assertThat(text("return a", text)).isEqualTo(text);
      assertThat(text("return b(a + '!', 'tail' + a)", text, (NativeFunction) it -> it.string(0)))
          .isEqualTo(text + "!");
    }
  }

  @Test
  void aScriptsValuesAreReadWithoutCoercion() {
    Args read = run("return [2 ** 32 + 5, -1.5, 2n ** 40n, NaN, 0n, 1n, '', {}, null]").array(0);
    assertThat(read.int32(0)).isEqualTo(5);
    assertThat(read.int32(1)).isEqualTo(-1);
    assertThat(read.int64(2)).isEqualTo(1L << 40);
    assertThat(IntStream.range(3, 10).mapToObj(read::bool))
        .containsExactly(false, false, true, false, true, false, false);
    assertThat(read.isNullish(8) && read.isNullish(99)).isTrue();
    assertThatThrownBy(() -> read.string(0)).hasMessage("Argument 0 must be a string");
    assertThatThrownBy(() -> read.number(6)).hasMessage("Argument 6 must be a number");
  }

  @Test
  void shortCutsForTextStayWithinTheirBuffers() {
    Object shortCuts = group(Intrinsics.TEXT);
    assumeTrue(shortCuts != null, "This engine needs none");
    String body =
        """
        const bytes = new Uint8Array(8).subarray(1, 7);
        const written = a.writeUtf8('é\\ud800中', bytes, 0, 99);
        return [a.utf8Length('é\\ud800中'), written, a.readUtf8(bytes, 1, 4), a.readLatin1(bytes, 0, 1), a.readUtf8(bytes, 99, 1)].join();
        """;
    assertThat(text(body, shortCuts)).isEqualTo("8,5,\ufffd\ufffd,Ã,");
  }

  @Test
  void aLongArrayCrossesBothWays() {
    List<String> many = IntStream.range(0, 1000).mapToObj(i -> "n" + i).toList();
    assertThat(run("return a", many).strings(0)).isEqualTo(many);
    NativeFunction last = args -> args.array(0).array(999).int32(0);
    assertThat(run("return b(a.map((_, i) => [i]))", many, last).int32(0)).isEqualTo(999);
  }

  @Test
  void aValueOutlivesTheCallThatGaveIt() {
    List<Object> kept = new ArrayList<>();
    run("a(globalThis.thing = {})", action(args -> kept.add(args.value(0))));
    engine.collectGarbage();
    assertThat(run("return a === thing", kept.get(0)).bool(0)).isTrue();
  }

  @Test
  void aHandleOpensOnlyAsItsOwnType() {
    Object object = new Exports();
    Args back = run("return a", object);
    assertThat(back.handle(0, Exports.class)).isSameAs(object);
    assertThatThrownBy(() -> back.handle(0, Thread.class)).hasMessageContaining("Thread handle");
  }

  @Test
  void bytesAreLentWithoutACopy() {
    NativeFunction mark = action(args -> args.bytes(0).put(0, (byte) args.bytes(0).remaining()));
    String body =
        """
        const all = new Uint8Array(a);
        b(all.subarray(1, 3));
        b(new DataView(a, 3));
        const shared = new SharedArrayBuffer(4);
        b(shared);
        return all.join() + ' ' + new Uint8Array(shared)[0];
        """;
    assertThat(text(body, new byte[] {9, 9, 9, 9}, mark)).isEqualTo("9,2,9,1 4");
    assertThat(text("return new Uint8Array(a).join()", ByteBuffer.wrap(new byte[] {1, 2, 3}, 1, 2)))
        .isEqualTo("2,3");
  }

  @Test
  void aBufferThatWasDetachedDuringACallHasNoBytes() {
    NativeFunction measure =
        args -> {
          args.function(1).run();
          return args.bytes(0).remaining();
        };
    assertThat(
            run("const m = new ArrayBuffer(99); return a(m, () => m.transfer(1))", measure)
                .int32(0))
        .isZero();
  }

  @Test
  void javasExceptionsBecomeErrors() {
    NativeFunction refuse =
        args -> {
          throw args.bool(0)
              ? new NodeError(NodeError.Type.RANGE_ERROR, "ERR_X", "no").with("n", 3)
              : new IllegalStateException("odd");
        };
    String body = "try { a(b) } catch (e) { return [e.name, e.message, e.code, e.n].join() }";
    assertThat(text(body, refuse, true)).isEqualTo("RangeError,no,ERR_X,3");
    assertThat(text(body, refuse, false)).isEqualTo("Error,odd,ERR_FOREIGN,");
  }

  @Test
  void whatAScriptThrowsPassesThroughJavaUnchanged() {
    String body =
        "const mine = {}; try { a(() => { throw mine }) } catch (e) { return e === mine }";
    assertThat(run(body, action(args -> args.function(0).run())).bool(0)).isTrue();
  }

  @Test
  void valuesAreKnownWithoutRunningTheirCode() {
    String body =
        """
        const trap = new Proxy([], { get() { throw 1 } });
        const iterator = new Map([[1, 2], [3, 4]]).entries();
        iterator.next();
        const lazy = {};
        a.defineLazy(lazy, ['x'], (key) => key + '!', true);
        return JSON.stringify([
          [trap, new Map(), new Date(), Object(1n), new Uint8Array(), Object.create(Error.prototype)].map(a.brandOf),
          [class {}, async function* () {}, () => {}].map(a.functionKind),
          a.promiseState(Promise.resolve(5)), a.proxyParts(trap)[0], a.preview(iterator).items,
          a.namedKeys(Object.assign(new Uint8Array(3), { k: 1 })), lazy,
        ]);
        """;
    assertThat(text(body, group(Intrinsics.VALUES)).replace('"', '\''))
        .isEqualTo(
            "[['Proxy','Map','Date','BigInt','TypedArray','Object'],"
                + "['class','AsyncGeneratorFunction','Function'],['fulfilled',5],[],[[3,4]],['k'],{'x':'x!'}]");
  }
}
