package dev.gyre.cli.play;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import org.junit.jupiter.api.AfterEach;

/** What a user of the playground's page does. */
abstract class InPlayground extends InBrowser {
  /** Loads the page anew, as a link from elsewhere does. */
  static void open(String hash) {
    browser.open(URI.create("about:blank"));
    browser.open(server.address().resolve("#" + hash));
    settle();
  }

  static void openProgram(String profile, String code) {
    open("profile=" + profile + "&code=" + URLEncoder.encode(code, UTF_8));
  }

  static void settle() {
    browser.await("#stage[aria-busy=false]");
  }

  /** Clicks in the playground itself, and waits for what that starts. */
  static void press(String selector) {
    browser.leaveFrame();
    browser.click(selector);
    settle();
  }

  static void enterStepper() {
    browser.enterFrame("#stepper:not([hidden]) iframe");
  }

  static void goToTheEnd() {
    enterStepper();
    browser.click("#last");
  }

  static String code() {
    return browser.evaluate("ace.edit('code').getValue()").asText();
  }

  @AfterEach
  void forgetDraftsAndTheme() {
    if (browser != null) {
      browser.leaveFrame();
      browser.evaluate("localStorage.clear()");
    }
  }
}
