package dev.gyre.engine.graal;

import com.oracle.truffle.js.runtime.JSRealm;
import dev.gyre.engine.Exports;

/** {@link dev.gyre.engine.Intrinsics#SYSTEM}. A time zone is this world's, and no other's. */
final class SystemIntrinsics {
  private SystemIntrinsics() {}

  static void define(Exports exports) {
    exports.value("version", "13.6.0-graaljs");
    exports.action(
        "setTimeZone", args -> JSRealm.getMain(null).setLocalTimeZone(args.stringOrNull(0)));
  }
}
