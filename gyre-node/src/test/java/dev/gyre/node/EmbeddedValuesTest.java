package dev.gyre.node;

import static dev.gyre.node.Embedding.codeOf;
import static dev.gyre.node.Embedding.failureOf;
import static dev.gyre.node.Embedding.resultOf;
import static dev.gyre.node.Embedding.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmbeddedValuesTest {
  record Line(String item, int count, Optional<String> note) {}

  record Page<T>(List<T> items) {}

  record Order(
      long id, DayOfWeek day, Page<Line> lines, Map<Integer, Set<String>> tags, Instant at) {}

  interface Counter {
    int add(int amount);
  }

  interface Library {
    CompletableFuture<List<Line>> later(List<Line> lines);

    int sum(int... numbers);

    Counter counter();

    Function<Line, String> describer();

    void fail();

    default int twice(int number) {
      return sum(number, number);
    }
  }

  public static final class Host {
    final IOException failure = new IOException("The disk is full");

    public String kind(int number) {
      return "int";
    }

    public String kind(double number) {
      return "double";
    }

    public String kind(Line line) {
      return line.item();
    }

    public CompletableFuture<Line> fetch(String item) {
      return CompletableFuture.supplyAsync(() -> new Line(item, 1, Optional.empty()));
    }

    public CompletableFuture<String> refuse() {
      return CompletableFuture.supplyAsync(() -> "")
          .thenCompose(none -> CompletableFuture.failedFuture(failure));
    }

    public CompletableFuture<Integer> increment(CompletableFuture<Integer> promised) {
      return promised.thenApply(number -> number + 1);
    }

    public int apply(IntBinaryOperator operator) {
      return operator.applyAsInt(6, 7);
    }

    public void fail() throws IOException {
      throw failure;
    }

    public Thread thread() {
      return Thread.currentThread();
    }

    public String nameOf(Thread thread) {
      return thread.getName();
    }

    public int descend(int levels) {
      return levels == 0 ? 0 : 1 + descend(levels - 1);
    }

    public String reenter() {
      return node.eval("'never'", String.class).join();
    }
  }

  static final Host HOST = new Host();
  @TempDir static Path root;
  static NodeRuntime node;

  @BeforeAll
  static void start() throws IOException {
    Files.writeString(
        root.resolve("lib.js"),
        """
        exports.same = (value) => value;
        exports.show = (value) => require('util').inspect(value, { breakLength: Infinity });
        exports.later = (value) => require('timers/promises').setImmediate(value);
        exports.sum = (...numbers) => numbers.reduce((a, b) => a + b, 0);
        exports.counter = () => new (class { total = 0; add(n) { return this.total += n; } })();
        exports.describer = () => (line) => `${line.count} ${line.item}`;
        exports.fail = function fail() {
          throw Object.assign(new RangeError('too far', { cause: 'gravity' }), { code: 'E_FAR' });
        };
        exports.version = 3;
        """);
    node =
        Embedding.quiet()
            .root(root)
            .module("host", HOST)
            .module("length", (Function<String, Integer>) String::length)
            .module("@app/config", Map.of("port", 80, "now", (Supplier<String>) () -> "noon"))
            .allowClasses(LocalDate.class)
            .build();
  }

  @AfterAll
  static void close() {
    node.close();
  }

  private static NodeModule lib() {
    return node.module("./lib.js");
  }

  @Test
  void aPromiseGivesItsValue() {
    assertThat(text(node, "require('timers/promises').setTimeout(1, 'ok')")).isEqualTo("ok");
  }

  @Test
  void lexicalNamesLastForOneCallAndVarsForGood() {
    assertThat(text(node, "const a = 'x'; var kept = a; a")).isEqualTo("x");
    assertThat(text(node, "const a = 'y'; kept + a")).isEqualTo("xy");
  }

  @Test
  void untypedValuesTakeTheirPlainestForm() {
    Object value =
        resultOf(
            node.eval(
                "[1, 2 ** 40, 0.5, '汉', true, null, 7n, { a: [] }, new Map([[1, 2]])]",
                Object.class));
    assertThat(value)
        .isEqualTo(
            Arrays.asList(
                1,
                1L << 40,
                0.5,
                "汉",
                true,
                null,
                BigInteger.valueOf(7),
                Map.of("a", List.of()),
                Map.of(1, 2)));
  }

  @Test
  void nestedRecordsSurviveTheRoundTrip() {
    var lines =
        new Page<>(
            List.of(new Line("茶", 2, Optional.of("hot")), new Line("", 0, Optional.empty())));
    var order =
        new Order(
            Long.MAX_VALUE,
            DayOfWeek.MONDAY,
            lines,
            Map.of(4, Set.of("a")),
            Instant.ofEpochMilli(5));
    assertThat(resultOf(lib().call("same", Order.class, order))).isEqualTo(order);
    assertThat(resultOf(lib().call("same", BigDecimal.class, new BigDecimal("0.10"))))
        .isEqualTo(new BigDecimal("0.10"));
  }

  @Test
  void javaValuesArriveAsOrdinaryOnes() {
    Object value =
        List.of(new byte[] {1, -1}, new int[] {3}, Map.of("__proto__", 1), 'c', 1L << 60);
    assertThat(resultOf(lib().call("show", String.class, value)))
        .isEqualTo("[ <Buffer 01 ff>, [ 3 ], { ['__proto__']: 1 }, 'c', 1152921504606846976n ]");
    assertThat(resultOf(node.eval("Buffer.from('abcd').subarray(1, 3)", byte[].class)))
        .containsExactly('b', 'c');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [{ item: 'a', count: 1.5 }]     | The result[0].count is 1.5, which cannot become int
          [{ item: 'a', count: 2 ** 31 }] | The result[0].count is 2147483648, which cannot become int
          [{ item: 'a' }]                 | The result[0].count is null or undefined, which cannot become int
          [{ item: 1, count: 1 }]         | The result[0].item is 1, which cannot become java.lang.String
          [{ item() {}, count: 1 }]       | The result[0].item is a function, which cannot become java.lang.String
          new Array(2 ** 32 - 1)          | The result is an array too long to convert
          """)
  void aValueThatDoesNotFitIsNamed(String code, String message) {
    assertThat(failureOf(node.eval(code, Line[].class), ClassCastException.class))
        .hasMessage(message);
  }

  @Test
  void aCycleIsRefused() {
    assertThat(
            failureOf(
                node.eval("const a = []; a.push(a, a); a", Object.class), ClassCastException.class))
        .hasMessageStartingWith("The result contains itself");
  }

  @Test
  void aValueTooDeepOrTooLongIsRefused() {
    String nested = "let a = 0; for (let i = 0; i < %d; i++) a = [a]; a";
    assertThat(resultOf(node.eval(nested.formatted(500), Object.class))).isInstanceOf(List.class);
    assertThat(failureOf(node.eval(nested.formatted(501), Object.class), ClassCastException.class))
        .hasMessageContaining("nested more than 500 deep");
    assertThat(failureOf(node.eval("Array(2 ** 26 + 1)", Object.class), ClassCastException.class))
        .hasMessageContaining("too long");
  }

  @Test
  void aValueWithNoJavaFormCanBePassedBack() {
    Object opaque = resultOf(node.eval("new URLSearchParams('a=1')", Object.class));
    assertThat(resultOf(lib().call("show", String.class, opaque)))
        .isEqualTo("URLSearchParams { 'a' => '1' }");
  }

  @Test
  void anErrorKeepsItsNameCodeCauseAndStack() {
    var error = failureOf(lib().call("fail", Void.class), JavaScriptException.class);
    assertThat(error).hasMessage("too far").hasRootCauseMessage("gravity");
    assertThat(error.name()).isEqualTo("RangeError");
    assertThat(error.code()).isEqualTo("E_FAR");
    assertThat(error.javaScriptStack()).startsWith("RangeError: too far\n").contains("lib.js:8:");
    assertThat(error.getStackTrace()[0].getLineNumber()).isEqualTo(8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          throw null                              | Error       | null
          Promise.reject({ a: 1 })                | Error       | { a: 1 }
          (function f() { f(); })()               | RangeError  | Maximum call stack size exceeded
          ({ get a() { throw new URIError('u') } }) | URIError  | u
          throw { get message() { throw 1 } }     | Error       | { message: [Getter] }
          """)
  void whateverIsThrownArrives(String code, String name, String message) {
    var error = failureOf(node.eval(code, Object.class), JavaScriptException.class);
    assertThat(error.name()).isEqualTo(name);
    assertThat(error).hasMessage(message);
  }

  @Test
  void aSyntaxErrorFailsOnlyItsCall() {
    assertThat(failureOf(node.eval("1 +", Object.class), JavaScriptException.class).name())
        .isEqualTo("SyntaxError");
    assertThat(resultOf(lib().get("version", int.class))).isEqualTo(3);
  }

  @Test
  void aMissingModuleOrExportIsNamed() {
    assertThat(
            failureOf(node.module("./no.js").get("a", Object.class), JavaScriptException.class)
                .code())
        .isEqualTo("MODULE_NOT_FOUND");
    assertThat(failureOf(lib().call("absent", Object.class), JavaScriptException.class))
        .hasMessage("The module './lib.js' has no export 'absent'");
  }

  @Test
  void exportsImplementAnInterface() {
    Library library = lib().as(Library.class);
    List<Line> lines = List.of(new Line("tea", 2, Optional.empty()));
    assertThat(resultOf(library.later(lines))).isEqualTo(lines);
    assertThat(library.twice(4)).isEqualTo(8);
    assertThat(library.describer().apply(lines.get(0))).isEqualTo("2 tea");
    Counter counter = library.counter();
    assertThat(List.of(counter.add(1), counter.add(2))).containsExactly(1, 3);
    assertThatThrownBy(library::fail).isInstanceOf(JavaScriptException.class).hasMessage("too far");
  }

  @Test
  void futuresAndPromisesConvertBothWays() {
    assertThat(text(node, "require('host').fetch('tea').then((line) => line.item)"))
        .isEqualTo("tea");
    assertThat(resultOf(node.eval("require('host').increment(Promise.resolve(1))", int.class)))
        .isEqualTo(2);
    CompletableFuture<String> argument = new CompletableFuture<>();
    CompletableFuture<String> result = lib().call("same", String.class, argument);
    argument.complete("late");
    assertThat(resultOf(result)).isEqualTo("late");
  }

  @Test
  void scriptsCallJavaObjectsLambdasAndMaps() {
    assertThat(
            text(
                node,
                "[1, 1.5, { item: 'line', count: 1 }].map((it) => require('host').kind(it)).join()"))
        .isEqualTo("int,double,line");
    assertThat(text(node, "`${require('length')('abc')} ${require('@app/config').now()}`"))
        .isEqualTo("3 noon");
    assertThat(text(node, "import('host').then(({ apply }) => `${apply((a, b) => a * b)}`)"))
        .isEqualTo("42");
    assertThat(codeOf(node, "require('host').apply('no')")).isEqualTo("ERR_INVALID_ARG_TYPE");
  }

  @Test
  void aJavaExceptionCanBeCaughtAndIsTheCauseIfNot() {
    assertThat(text(node, "try { require('host').fail() } catch (e) { `${e.code} ${e}` }"))
        .isEqualTo("ERR_JAVA_EXCEPTION java.io.IOException: The disk is full");
    assertThat(
            failureOf(node.eval("require('host').refuse()", Void.class), JavaScriptException.class)
                .getCause())
        .isSameAs(HOST.failure);
  }

  @Test
  void onlyAllowedClassesShowTheirMethods() {
    assertThat(
            text(
                node,
                "`${require('java:java.time.LocalDate').of(2024, 2, 28).plusDays(1).getDayOfMonth()}`"))
        .isEqualTo("29");
    for (String load : List.of("require", "import")) {
      var loading = node.eval(load + "('java:java.lang.System')", Object.class);
      assertThat(failureOf(loading, JavaScriptException.class))
          .hasMessageContainingAll("java.lang.System", "allowClasses()");
    }
    assertThat(
            text(
                node,
                "const host = require('host'), thread = host.thread();"
                    + " ['getName' in thread, typeof host.getClass, typeof Java, host.nameOf(thread)].join()"))
        .isEqualTo("false,undefined,undefined,gyre-js");
  }

  @Test
  void waitingOnTheRuntimesOwnThreadFailsInsteadOfHanging() {
    assertThat(
            failureOf(
                node.eval("require('host').reenter()", String.class), JavaScriptException.class))
        .hasMessageContaining("runtime's own thread");
  }

  /** Without that room, a class first used there would fail to initialise, for good. */
  @Test
  void theDeepestScriptLeavesJavaPlentyOfStack() {
    String code =
        """
        (() => {
          const host = require('host');
          let calls = 0;
          function sink() {
            try { return sink(); } catch { calls++; return host.descend(20_000); }
          }
          return [sink(), calls];
        })()
        """;
    int[] outcome = node.eval(code, int[].class).join();
    assertThat(outcome[0]).isEqualTo(20_000);
    // On V8 the call's own JavaScript may overflow first. Java overflowing would take hundreds of
    // tries.
    assertThat(outcome[1]).isBetween(1, 5);
  }
}
