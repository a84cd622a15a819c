package dev.gyre.cli.play;

import static dev.gyre.cli.play.Browser.CONTROL_ENTER;
import static dev.gyre.cli.play.Browser.END;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cli.Traced;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writing, running, keeping and sharing a program. */
class PlaygroundPageTest extends InPlayground {
  @TempDir Path folder;

  @Test
  void aTypedProgramSurvivesALessonAReloadAndANewTab() {
    open("code=");
    browser.click("#code");
    browser.type("#code textarea", "console.log(6 * 7)");
    press("#module");
    press("#module");
    press("#gallery [value='lesson=race.js']");
    browser.reload();
    press("#gallery [value^='draft=']");
    assertThat(code()).isEqualTo("console.log(6 * 7)");

    open("");
    assertThat(browser.texts("#gallery [value^='draft=']")).hasSize(1);
    browser.type("#code textarea", CONTROL_ENTER);
    goToTheEnd();
    assertThat(browser.texts("#output samp")).containsExactly("42");
  }

  @ParameterizedTest
  @CsvSource({"node24", "node10", "browser"})
  void aSyntaxErrorIsShownAtItsLineInTheEditor(String profile) {
    openProgram(profile, "let a;\nlet b = (;\nlet c;");
    press("#run");

    assertThat(browser.text("#status.problem")).startsWith("Line 2: SyntaxError");
    browser.await("#desk:not([hidden]) .failed-line");
    assertThat(browser.text(".error-in-place")).startsWith("SyntaxError");
  }

  @Test
  void anUnhandledRejectionIsShownAtItsLineInTheStepper() {
    openProgram("node24", "console.log(1);\n\nPromise.reject(new RangeError('no'));");
    press("#run");
    enterStepper();

    assertThat(browser.text("#error")).isEqualTo("Line 3: RangeError: no");
    browser.click("#to-error");
    assertThat(browser.text("#source .current[data-error]")).startsWith("Promise.reject");
  }

  @Test
  void anEndlessRunCanBeStopped() {
    openProgram("node24", "while (true) {}");
    browser.click("#run");
    browser.await("#stop:not([hidden])");
    // A Stop that overtakes its run stops nothing.
    browser.evaluate(
        "window.stopper = setInterval(() => document.getElementById('stop').click(), 700)");
    settle();
    browser.evaluate("clearInterval(stopper)");

    if (browser.text("#status.problem").isEmpty()) {
      enterStepper();
      assertThat(browser.text("#notice")).startsWith("You stopped the program.");
    } else {
      assertThat(browser.text("#status")).isEqualTo("Stopped."); // It had not begun.
    }
  }

  @Test
  void backBringsSelectorsSourceAndTraceBackTogether() {
    open("lesson=async-await.js");
    press("#run");
    press("#profile [value=node10]");
    goToTheEnd();
    assertThat(browser.texts("#output samp")).endsWith("then", "after await");
    press("#gallery [value='lesson=race.js']");

    browser.back();
    browser.await("#stepper:not([hidden])");
    browser.back();
    browser.await("#profile:has([value=node24]:checked)");
    settle();
    assertThat(browser.text("#gallery :checked")).isEqualTo("What an await costs");
    assertThat(code()).contains("await inner()");
    goToTheEnd();
    assertThat(browser.texts("#output samp")).endsWith("after await", "then");
  }

  @Test
  void keysStepWhereverTheFocusIsAndTheThemeIsKept() {
    open("lesson=call-stack.js");
    press("#theme");
    browser.reload();
    press("#run");
    browser.type("#share", END);
    enterStepper();

    browser.await("#forward[aria-disabled=true]");
    assertThat(browser.evaluate("getComputedStyle(document.body).color").asText())
        .isEqualTo("rgb(232, 235, 241)");
  }

  @Test
  void aLinkRunsNothingUntilAClickAndItsTextStaysTextInADownloadToo() throws Exception {
    String markup = "</script><img src=x onerror=alert(1)>&amp;名";
    String program = "console.log('%s');\nconsole.log('second');".formatted(markup);
    openProgram("browser", program);
    press("#run");
    goToTheEnd();
    browser.leaveFrame();
    browser.evaluate(
        "new Promise(function wait(go) { /step=/.test(location.hash) ? go() : setTimeout(wait, 10, go); })");
    press("#share");

    open(URI.create(browser.evaluate("link.value").asText()).getRawFragment());
    assertThat(code()).isEqualTo(program);
    assertThat(browser.text("#status")).startsWith("Nothing has run yet");
    assertThat(
            browser
                .evaluate("performance.getEntries().some((it) => it.initiatorType === 'fetch')")
                .asBoolean())
        .isFalse();
    press("#run");
    enterStepper();
    browser.await("#forward[aria-disabled=true]");
    assertThat(browser.texts("#profile, #output samp"))
        .containsExactly("browser", markup, "second");

    browser.open(download("program.browser.html").toUri());
    browser.click("#last");
    assertThat(browser.texts("#output samp")).containsExactly(markup, "second");
    assertThat(browser.texts("img")).isEmpty();
  }

  private Path download(String name) throws IOException, InterruptedException {
    try (WatchService changes = folder.getFileSystem().newWatchService()) {
      folder.register(changes, StandardWatchEventKinds.ENTRY_CREATE);
      browser.downloadTo(folder);
      press("#download");
      Path file = folder.resolve(name);
      while (Files.notExists(file) || Files.size(file) == 0) {
        WatchKey changed = changes.poll(Traced.PATIENCE.toSeconds(), SECONDS);
        assertThat(changed).as("the download").isNotNull();
        changed.pollEvents();
        changed.reset();
      }
      return file;
    }
  }
}
