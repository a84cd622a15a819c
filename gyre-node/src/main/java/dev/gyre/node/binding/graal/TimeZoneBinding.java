package dev.gyre.node.binding.graal;

import com.oracle.truffle.js.runtime.JSRealm;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.runtime.Binding;

/** Lets {@code process.env.TZ} set the zone of this program's dates, and of no other's. */
public final class TimeZoneBinding implements Binding {
  @Override
  public void define(Exports exports) {
    exports.action("set", args -> JSRealm.getMain(null).setLocalTimeZone(args.stringOrNull(0)));
  }
}
