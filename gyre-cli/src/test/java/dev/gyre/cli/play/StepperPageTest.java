package dev.gyre.cli.play;

import static dev.gyre.cli.play.Browser.END;
import static dev.gyre.cli.play.Browser.HOME;
import static dev.gyre.cli.play.Browser.LEFT;
import static dev.gyre.cli.play.Browser.RIGHT;
import static dev.gyre.cli.play.Browser.SHIFT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cli.Commanded;
import dev.gyre.cli.Traced;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.sim.Host;
import dev.gyre.sim.Simulation;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page of {@code gyre trace}, in a real browser. */
class StepperPageTest extends InBrowser {
  private static final String PUZZLE =
      """
      function say(text) {
        console.log(text);
      }
      setTimeout(function onTimer() {
        require('fs').stat(__filename, function onStat() {
          setImmediate(function onImmediate() { say('last'); });
        });
      }, 5);
      queueMicrotask(function onMicrotask() { say('microtask'); });
      process.nextTick(function onTick() { say('tick'); });
      say('script');
      """;

  @TempDir Path folder;

  private void openTraceOf(String name, String code) throws IOException {
    Path program = folder.resolve(name);
    Files.createDirectories(program.getParent());
    Files.writeString(program, code);
    Traced run = Traced.run(program, Profile.NODE24, Trace.as(TraceFormat.HTML).statements(true));
    browser.open(Files.writeString(folder.resolve("page.html"), run.trace()).toUri());
  }

  private static void press(String keys) {
    browser.type("#source", keys);
  }

  private static void stepTo(String caption) {
    while (!browser.text("#caption").startsWith(caption)) {
      assertThat(browser.texts("#forward[aria-disabled=false]")).as(caption).isNotEmpty();
      press(RIGHT);
    }
  }

  @Test
  void aSearchsReportOpensItsFailureInTheStepper() throws IOException {
    Path program =
        Files.writeString(
            folder.resolve("race.js"),
            """
            const late = setTimeout(() => { throw new Error('</iframe><img src=x>'); }, 5);
            require('fs').stat(__filename, () => clearTimeout(late));
            """);
    Path page = folder.resolve("report.html");
    Commanded.gyre(
        "explore", "--max-runs=6", "--schedules=" + folder, "--html=" + page, program.toString());
    browser.open(page.toUri());

    assertThat(browser.text("h3")).contains("at line 2", "the 5 ms timer at line 1");
    assertThat(browser.texts("img")).isEmpty();
    browser.click(".stepper summary");
    browser.enterFrame("iframe");
    browser.click("#last");
    assertThat(browser.text("#output")).contains("Error: </iframe><img src=x>");
    browser.leaveFrame();
  }

  @Test
  void aSimulationHasALaneAndQueuesForEachHost() {
    Path page = folder.resolve("page.html");
    try (Simulation simulation = Simulation.create()) {
      simulation.traceTo(page);
      Host slow =
          simulation.host("slow", host -> host.loop().setTimeout(Duration.ofHours(1), () -> {}));
      simulation.host("quick", host -> host.loop().setImmediate(() -> host.note("<b>hi</b>")));
      simulation.runFor(Duration.ofSeconds(1));
      slow.crash();
    }
    browser.open(page.toUri());

    assertThat(browser.texts("#lanes span")).containsExactly("test", "slow", "quick");
    stepTo("quick: Prints “<b>hi</b>”");
    assertThat(browser.texts("#timers b")).isEmpty();
    browser.click("#lanes .fault");
    assertThat(browser.text("#lanes [aria-current=true] span")).isEqualTo("slow");
    assertThat(browser.text("#caption")).isEqualTo("slow: Prints “slow crashed”");
    assertThat(browser.texts("#timers b")).isNotEmpty();
  }

  @Test
  void stepsThroughStackQueuesPhasesAndOutput() throws IOException {
    openTraceOf("puzzle.js", PUZZLE);

    stepTo("Prints “script”");
    assertThat(browser.text("#source .current")).isEqualTo("  console.log(text);");
    assertThat(browser.texts("#stack b")).containsExactly("say", "(top level)", "script");
    assertThat(browser.texts("#ticks b, #microtasks b, #timers b"))
        .containsExactly("onTick", "onMicrotask", "onTimer");

    press(SHIFT + RIGHT + RIGHT);
    assertThat(browser.text("#story"))
        .isEqualTo("The microtask runs onMicrotaskTicks drain before microtasks");
    assertThat(browser.texts("#ticks b, #microtasks b")).isEmpty();
    assertThat(browser.texts("#output samp")).containsExactly("script", "tick");

    browser.click("#back");
    press(LEFT);
    assertThat(browser.texts("#microtasks b")).containsExactly("onMicrotask");
    assertThat(browser.texts("#output samp")).containsExactly("script");

    stepTo("Work goes to the pool");
    assertThat(browser.text("#ring .active")).isEqualTo("timers");
    assertThat(browser.texts("#pool b")).containsExactly("stat puzzle.js");

    stepTo("An immediate is queued");
    assertThat(browser.text("#ring .active")).isEqualTo("poll");
    assertThat(browser.texts("#pool b, #immediates b")).containsExactly("onImmediate");
  }

  @Test
  void aPrintedLineShowsItsCausesAndEachLeadsToItsStep() throws IOException {
    openTraceOf("puzzle.js", PUZZLE);

    press(END);
    browser.click("#output li:last-child button");
    assertThat(browser.texts("#causes b"))
        .containsExactly(
            "script",
            "timeout of 5 ms: onTimer",
            "stat puzzle.js: onStat",
            "immediate: onImmediate",
            "prints “last”");

    browser.click("#causes li:nth-child(2) button");
    assertThat(browser.text("#caption")).isEqualTo("The timeout of 5 ms runs onTimer");
  }

  @Test
  void playsScrubsAndChangesWhichStepsThereAre() throws IOException {
    openTraceOf("short.js", "setImmediate(() => console.log('done'));");

    browser.click("#speed option:last-child");
    press(" ");
    browser.await("#forward[aria-disabled=true]");
    assertThat(browser.texts("#caption, #play")).containsExactly("The program has ended", "Play");

    press(HOME);
    browser.click("#scrubber");
    assertThat(browser.evaluate("scrubber.value / scrubber.max").asDouble()).isBetween(0.4, 0.6);

    press(HOME);
    browser.click("#options summary");
    browser.click("#show-empty");
    stepTo("The pending phase begins");
    assertThat(browser.text("#ring .active")).isEqualTo("pending");
  }

  @Test
  void markupInSourceOutputAndFileNamesStaysText() throws IOException {
    String markup = "</script><!--<img src=x onerror=document.title='run'>{{script}}";
    String code =
        "setImmediate({ \"%s\"() { console.log(\"%s\"); throw \"%s\"; } }[\"%s\"]);"
            .formatted(markup, markup, markup, markup);
    openTraceOf("</script><b>名 &amp;.js", code);

    stepTo("Prints");
    browser.click("#output button");
    assertThat(browser.text("#source")).isEqualTo(code);
    assertThat(browser.text("#output samp")).isEqualTo(markup);
    assertThat(browser.texts("#stack b")).startsWith(markup);
    assertThat(browser.texts("#program, #file")).containsOnly("script><b>名 &amp;.js");
    stepTo("The immediate throws");
    assertThat(browser.texts("#caption, #error")).allMatch(text -> text.endsWith(markup));
    assertThat(browser.texts("img, header b")).isEmpty();
    assertThat(browser.evaluate("document.title").asText())
        .isEqualTo("script><b>名 &amp;.js · Gyre");
  }

  @Test
  void aVersion1TraceFitsAPhoneAndFollowsTheColourScheme() throws IOException {
    Path page = folder.resolve("page.html");
    try (InputStream stored =
            Files.newInputStream(Path.of("../gyre-trace/src/test/fixtures/version-1.jsonl"));
        OutputStream out = Files.newOutputStream(page)) {
      Trace.as(TraceFormat.HTML).convert(stored, out);
    }
    browser.emulate(360, 640, "dark");
    browser.open(page.toUri());
    press(END);
    String ink = "getComputedStyle(document.body).color";

    assertThat(browser.texts("#output samp")).contains("你好");
    assertThat(
            browser
                .evaluate(
                    "[...document.querySelectorAll('section, nav > *, header *')].every((e) => e.getBoundingClientRect().right <= 360)")
                .asBoolean())
        .isTrue();
    assertThat(browser.evaluate(ink).asText()).isEqualTo("rgb(232, 235, 241)");
    browser.click("#theme");
    browser.reload();
    assertThat(browser.evaluate(ink).asText()).isEqualTo("rgb(27, 32, 41)");
    browser.evaluate("localStorage.clear()");
  }

  @Test
  void pastItsLimitThePageSaysWhatWasCut() throws IOException {
    Path page = folder.resolve("page.html");
    try (Simulation simulation = Simulation.create();
        OutputStream out = Files.newOutputStream(page);
        Trace ignored = Trace.as(TraceFormat.HTML).record(simulation.loop(), out)) {
      chainImmediates(simulation.loop(), 25_000);
      simulation.loop().run();
    }
    browser.open(page.toUri());
    press(END);

    assertThat(browser.text("#notice"))
        .containsPattern("first 250,000 events; [\\d,]+ more were cut, with [\\d,]+ callbacks");
    assertThat(browser.evaluate("Number(scrubber.max)").asInt()).isGreaterThan(50_000);
    assertThat(browser.text("#caption")).isEqualTo("The page ends here");
  }

  @Test
  void anEndlessProgramGivesTheTimeLimitsMessageAndItsTraceSoFar() throws IOException {
    Program endless = new Program("while (true) {}", Profile.NODE24, false);
    String page = Shared.IMPATIENT.run(endless, TraceFormat.HTML);
    browser.open(Files.writeString(folder.resolve("page.html"), page).toUri());

    assertThat(browser.text("#notice")).contains("still running after 300 ms", "trace so far");
  }

  private static void chainImmediates(EventLoop loop, int left) {
    if (left > 0) {
      loop.setImmediate(() -> chainImmediates(loop, left - 1));
    }
  }
}
