package dev.gyre.engine.graal;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.ZoneId;
import org.graalvm.shadowed.com.ibm.icu.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Finds the zone that a value of {@code TZ} stands for. */
final class TzVariable {
  private TzVariable() {}

  /** As in Node, a value that means nothing gives UTC. */
  static TimeZone zoneOf(String value) {
    String name = value.startsWith(":") ? value.substring(1) : value;
    if (name.startsWith("/")) {
      name = nameOfFile(name);
    }
    name = name.replaceFirst("^(posix|right)/", "");
    TimeZone zone = PosixTimeZone.parse(name);
    // EST5EDT is both, and the database knows its history. But ICU's GMT+4 is the opposite of TZ's.
    if (zone == null || zone.useDaylightTime()) {
      TimeZone named = named(name);
      zone = named == null ? zone : named;
    }
    return zone == null ? PosixTimeZone.fixed(0) : zone;
  }

  private static @Nullable TimeZone named(String name) {
    boolean[] isInDatabase = {false};
    String id = TimeZone.getCanonicalID(name, isInDatabase);
    if (!isInDatabase[0] || isJavasAbbreviation(name)) {
      return null;
    }
    return TimeZone.getTimeZone(id.equals("Etc/UTC") ? "UTC" : id);
  }

  /** Such as PST, which ICU knows, and the database does not. */
  private static boolean isJavasAbbreviation(String name) {
    return ZoneId.SHORT_IDS.containsKey(name) && !name.matches("[EHM]ST");
  }

  /** A zone's file is known by its place in the database, which /etc/localtime links to. */
  private static String nameOfFile(String file) {
    String path;
    try {
      path = Path.of(file).toRealPath().toString();
    } catch (IOException | InvalidPathException absent) {
      path = file;
    }
    return path.replaceFirst(".*/zoneinfo/", "");
  }
}
