package dev.gyre.engine.graal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.engine.EngineOptions;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Map;
import org.graalvm.shadowed.com.ibm.icu.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalZoneTest {
  private static final String OFFSETS =
      "[0, 6].map((month) => new Date(Date.UTC(2021, month, 10)).getTimezoneOffset())";

  @Test
  void everySpellingOfTzGivesItsWinterAndSummerOffsets() {
    Map<String, String> offsets =
        Map.ofEntries(
            Map.entry("America/Chicago", "360,300"),
            Map.entry(":Asia/Tokyo", "-540,-540"),
            Map.entry("posix/Asia/Tokyo", "-540,-540"),
            Map.entry(":/usr/share/zoneinfo/Europe/Paris", "-60,-120"),
            Map.entry("EST", "300,300"),
            Map.entry("EST5EDT", "300,240"),
            Map.entry("JST-9", "-540,-540"),
            Map.entry("UTC+4", "240,240"),
            Map.entry("GMT+4", "240,240"),
            Map.entry("<+0545>-5:45", "-345,-345"),
            Map.entry("AAA3BBB", "180,120"),
            Map.entry("AAA3BBB1,J60,300/1:30", "180,60"),
            Map.entry("AEST-10AEDT,M10.1.0,M4.1.0/3", "-660,-600"),
            Map.entry("PST", "0,0"),
            Map.entry("Nowhere/Land", "0,0"),
            Map.entry("", "0,0"));
    try (GraalWorld world = new GraalWorld(EngineOptions.DEFAULT)) {
      offsets.forEach(
          (tz, expected) -> {
            world.run("system.setTimeZone('Asia/Kabul'); system.setTimeZone('" + tz + "')");
            assertThat(world.text(OFFSETS)).as(tz).isEqualTo(expected);
          });
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "America/New_York EST5EDT,M3.2.0,M11.1.0",
        "Europe/Paris CET-1CEST,M3.5.0,M10.5.0/3",
        "Asia/Jerusalem IST-2IDT,M3.4.4/26,M10.5.0",
        "America/Nuuk <-02>2<-01>,M3.5.0/-1,M10.5.0/0",
        "Australia/Lord_Howe <+1030>-10:30<+11>-11,M10.1.0,M4.1.0"
      })
  void spelledRulesChangeTheClocksWhenTheDatabaseDoes(String name, String tz) {
    TimeZone zone = TzVariable.zoneOf(tz);
    Instant after = Instant.parse("2024-01-01T00:00:00Z");
    for (int i = 0; i < 4; i++) {
      ZoneOffsetTransition change = ZoneId.of(name).getRules().nextTransition(after);
      after = change.getInstant();
      assertThat(zone.getOffset(after.toEpochMilli() - 1) / 1000)
          .isEqualTo(change.getOffsetBefore().getTotalSeconds());
      assertThat(zone.getOffset(after.toEpochMilli()) / 1000)
          .isEqualTo(change.getOffsetAfter().getTotalSeconds());
    }
  }

  @Test
  void contextsFormatsAndParsingFollowTheZone() {
    String shown =
        """
        `${new Date('2021-07-10 12:00').toISOString()} ${new Date(0)} ${
          new Date(0).toLocaleTimeString('en-GB', {
            timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone })}`""";
    String expected =
        "2021-07-10T03:00:00.000Z Thu Jan 01 1970 09:00:00 GMT+0900 (GMT+09:00) 09:00:00";
    try (GraalWorld world = new GraalWorld(EngineOptions.DEFAULT)) {
      world.run(
          "globalThis.context = () => scripts.globalOf(scripts.createContext(undefined, true));"
              + "globalThis.older = context(); String(new older.Date()); String(new Date());"
              + "system.setTimeZone('JST-9')");
      assertThat(world.text(shown)).isEqualTo(expected);
      for (String global : new String[] {"older", "context()"}) {
        assertThat(world.text("(({ Date, Intl }) => " + shown + ")(" + global + ")"))
            .isEqualTo(expected);
      }
    }
  }
}
