package dev.gyre.engine.graal;

import dev.gyre.engine.Exports;

/** {@link dev.gyre.engine.Intrinsics#SYSTEM}. */
final class SystemIntrinsics {
  private SystemIntrinsics() {}

  static void define(Exports exports, LocalZone zone) {
    exports.value("version", "13.6.0-graaljs");
    exports.action("setTimeZone", args -> zone.set(args.stringOrNull(0)));
  }
}
