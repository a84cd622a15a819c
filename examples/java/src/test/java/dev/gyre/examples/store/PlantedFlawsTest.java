package dev.gyre.examples.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Runs {@link StoreTest} on each flawed store, and expects it to fail. */
class PlantedFlawsTest {
  @AfterEach
  void removeTheFlaw() {
    System.clearProperty("flaw");
  }

  @ParameterizedTest
  @CsvSource({
    "MISSING_SYNC, every acknowledged write",
    "EARLY_REPLY, every acknowledged write",
    "LONELY_LEADER, a term has one leader"
  })
  void theSearchFindsIt(String flaw, String brokenClaim) {
    System.setProperty("flaw", flaw);
    SummaryGeneratingListener results = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectClass(StoreTest.class))
                .configurationParameter("gyre.faultyRuns", "20000")
                .build(),
            results);

    assertEquals(1, results.getSummary().getTestsFailedCount());
    String message = results.getSummary().getFailures().get(0).getException().getMessage();
    assertTrue(message.contains(brokenClaim), message);
  }
}
