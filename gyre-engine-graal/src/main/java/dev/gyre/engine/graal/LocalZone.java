package dev.gyre.engine.graal;

import com.oracle.truffle.js.runtime.JSRealm;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.graalvm.shadowed.com.ibm.icu.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The time zone of all the realms of one world, and of no other world. */
final class LocalZone {
  private static final @Nullable String TZ_AT_START = System.getenv("TZ");

  private final Set<JSRealm> realms = Collections.newSetFromMap(new WeakHashMap<>());

  /** Null for the JVM's, which GraalJS loads only when it is needed. */
  private @Nullable TimeZone zone;

  LocalZone() {
    if (TZ_AT_START != null && !isPlainName(TZ_AT_START)) {
      zone = TzVariable.zoneOf(TZ_AT_START);
    }
  }

  /** Such as Europe/Paris, which the JVM has understood. */
  private static boolean isPlainName(String tz) {
    for (int i = 0; i < tz.length(); i++) {
      if (Character.isDigit(tz.charAt(i))) {
        return false;
      }
    }
    return tz.equals("UTC") || (tz.contains("/") && Character.isUpperCase(tz.charAt(0)));
  }

  void govern(JSRealm realm) {
    realms.add(realm);
    if (zone != null) {
      GraalInternals.setTimeZone(realm, zone);
    }
  }

  /** Takes a value of {@code TZ}, or null for the system's zone. */
  void set(@Nullable String tz) {
    if (tz != null) {
      zone = TzVariable.zoneOf(tz);
    } else {
      zone = TZ_AT_START == null ? null : TzVariable.zoneOf("/etc/localtime");
    }
    for (JSRealm realm : realms) {
      GraalInternals.setTimeZone(realm, zone);
    }
  }
}
