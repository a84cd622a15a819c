package dev.gyre.cli.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.trace.internal.PageParts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Captions, orders, why, compare, predict and the course. */
class LearningPageTest extends InPlayground {
  @TempDir Path folder;

  /** What is said at each step. */
  private static List<String> story() {
    enterStepper();
    return browser
        .evaluate(
            "Array.from({ length: scrubber.max }, () => (forward.click(), story.textContent))")
        .valueStream()
        .map(it -> it.asText())
        .toList();
  }

  private static void guess(String... lines) {
    for (String line : lines) {
      int place = browser.texts("#unplaced button").indexOf(line);
      browser.click("#unplaced li:nth-child(" + (place + 1) + ") button");
    }
    press("#check");
  }

  @Test
  void eachProfileHasItsOwnRulesLoopAndLessons() {
    open("lesson=between-timers.js&profile=node10");
    press("#run");
    browser.await("#status.news");
    assertThat(browser.text("#status")).startsWith("1 other order is legal.");
    assertThat(story()).anyMatch(it -> it.endsWith("until every due timer of this list has run."));
    assertThat(browser.texts("#output samp")).startsWith("timer A", "timer B");

    press("#profile [value=browser]");
    assertThat(browser.texts("#gallery optgroup:not([label='In another profile']) option"))
        .contains("Rendering comes between tasks")
        .doesNotContain("One of everything");
    assertThat(story())
        .anyMatch(it -> it.endsWith("before any task."))
        .noneMatch(it -> it.matches("(?i).*(tick|phase|poll|list|immediate).*"));
    assertThat(browser.texts("#ring g")).containsExactly("one task", "microtasks", "render");
  }

  @Test
  void theFifthJobWaitsForOneOfFourThreads() {
    open("lesson=four-threads.js");
    press("#run");
    enterStepper();
    browser.evaluate("(() => { while (!output.children.length) forward.click(); })()");

    assertThat(browser.texts("#pool .row"))
        .containsExactly("1pbkdf2", "2pbkdf2", "3pbkdf2", "4pbkdf2", "waitingpbkdf2");
  }

  @Test
  void aSearchClaimsNothingAboutRandomNumbers() {
    openProgram("node24", "console.log(Math.random() < 0.5)");
    press("#views [value=orders]");

    assertThat(browser.text("#verdict"))
        .startsWith("1 outcome")
        .endsWith("so what they decide was not searched.");
  }

  @Test
  void aWrongGuessLeadsToItsStepAndARaceToTheOtherOrder() {
    open("lesson=race.js");
    press("#views [value=predict]");
    guess("immediate", "timer");
    assertThat(browser.text("#status")).startsWith("Right");
    press("#views [value=predict]");
    guess("timer", "immediate");
    assertThat(browser.text("#status")).endsWith("is “immediate”. You expected “timer”.");

    enterStepper();
    browser.await("#verdict button");
    assertThat(browser.text("#caption")).isEqualTo("Prints “immediate”");
    assertThat(browser.text("#reasons")).endsWith("not yet due when the timers phase ran.");
    browser.evaluate("document.querySelector('#verdict button').click()");
    browser.leaveFrame();
    browser.evaluate(
        "new Promise(function wait(go) { /order=/.test(location.hash) ? go() : setTimeout(wait, 10, go); })");
    settle();
    goToTheEnd();
    assertThat(browser.texts("#output samp")).containsExactly("timer", "immediate");
  }

  @Test
  void comparingTwoProfilesMarksTheFirstDifferenceAndNamesEachRule() {
    open("lesson=between-immediates.js");
    press("#views [value=compare]");

    assertThat(browser.texts("#sides h2")).containsExactly("Node 24", "Node 10");
    assertThat(browser.texts(".first-difference")).containsExactly("tick A", "immediate B");
    assertThat(browser.texts(".rule").getFirst()).contains("all run before the loop goes on");
    assertThat(browser.texts(".rule").getLast()).contains("a whole batch of immediates");
  }

  @Test
  void anExportedCourseStepsAndComparesOrdersWithNoServer() throws IOException {
    Course course =
        new Course(
            Course.load().lessons().stream().filter(it -> it.file().equals("race.js")).toList());
    Path site = folder.resolve("课 程");
    Export.write(course, Shared.PLAYGROUND, site);
    browser.open(site.resolve("index.html").toUri());

    press("#views [value=orders]");
    press("#outcomes li:last-child button:last-child");
    assertThat(browser.texts("#sides h2")).containsExactly("The usual order", "Order 2");
    assertThat(browser.texts(".rule").getLast()).contains("already due");
    press("#sides .card:last-child button");
    goToTheEnd();
    assertThat(browser.texts("#output samp")).containsExactly("timer", "immediate");

    Files.writeString(folder.resolve("index.html"), "mine");
    assertThatThrownBy(() -> Export.write(course, Shared.PLAYGROUND, folder))
        .hasMessageContaining("has other files");
    assertThat(folder.resolve("index.html")).hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource({"360, 640, light", "1920, 1080, dark"})
  void everyViewFitsTheScreenAndIsAccessible(int width, int height, String scheme)
      throws IOException {
    browser.emulate(width, height, scheme);
    open("lesson=race.js");
    List<String> faults = new ArrayList<>();
    for (String view : List.of("code", "predict", "orders", "compare", "step")) {
      press("#views [value=" + view + "]");
      faults.addAll(accessibilityFaults());
      assertThat(outOfView("header button, header select, #bar, #stage")).as(view).isEmpty();
    }
    goToTheEnd();
    assertThat(outOfView("#source, #queues section:not([hidden]), #output, nav > button"))
        .isEmpty();
    faults.addAll(accessibilityFaults());
    browser.click("#output li:first-child button");
    browser.click("#output li:last-child button");
    faults.addAll(accessibilityFaults());

    assertThat(faults).isEmpty();
  }

  /** Those that are off the screen, cut off by what holds them, or not drawn at all. */
  private static String outOfView(String selector) {
    return browser
        .evaluate(
            """
            [...document.querySelectorAll(arguments[0])].filter((it) => {
              const { right, bottom, height } = it.getBoundingClientRect();
              const edge = Math.min(innerHeight, it.parentNode.getBoundingClientRect().bottom);
              return !it.hidden && (height < 16 || right > innerWidth + 1 || bottom > edge + 1);
            }).map((it) => it.id || it.className).join()""",
            selector)
        .asText();
  }

  private static List<String> accessibilityFaults() throws IOException {
    if (browser.evaluate("typeof axe").asText().equals("undefined")) {
      String axe = PageParts.read("/META-INF/resources/webjars/axe-core/4.6.3/axe.min.js");
      // Ace's layers are a million pixels square, and axe would make a grid of that.
      browser.evaluate(
          "void document.head.insertAdjacentHTML('beforeend', arguments[0])",
          "<style>.ace_layer { max-width: 100vw; max-height: 100vh; }</style>");
      browser.evaluate("void function () {" + axe + "\n}()");
    }
    return browser
        .evaluate(
            """
            axe.run({ iframes: false, preload: false, resultTypes: ['violations'] }).then(({ violations, incomplete }) => violations
              .filter(({ impact }) => impact === 'serious' || impact === 'critical')
              .concat(incomplete.filter(({ error }) => error))
              .map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`))""")
        .valueStream()
        .map(it -> it.asText())
        .toList();
  }
}
