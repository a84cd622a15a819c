package dev.gyre.cli.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Tests that share one Chromium and one server, which JUnit closes when all tests are done. */
@ExtendWith(InBrowser.Opener.class)
abstract class InBrowser {
  static Browser browser;
  static PlayServer server;

  static final class Opener implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
      Optional<Path> chromium = Browser.onPath("chromium");
      Optional<Path> chromedriver = Browser.onPath("chromedriver");
      if (browser == null && chromium.isPresent() && chromedriver.isPresent()) {
        ExtensionContext.Store store =
            context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
        server = new PlayServer(0, Shared.PLAYGROUND);
        store.put(PlayServer.class, server);
        browser = new Browser(chromium.get(), chromedriver.get());
        store.put(Browser.class, browser);
      }
    }
  }

  @BeforeEach
  void useADesktopScreen() {
    assumeTrue(browser != null, "chromium or chromedriver is not on PATH");
    browser.leaveFrame();
    browser.emulate(1280, 800, "light");
  }

  @AfterEach
  void thePageLoggedNoError() {
    if (browser != null) {
      assertThat(browser.errors()).isEmpty();
    }
  }
}
