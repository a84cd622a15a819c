package dev.gyre.node.binding;

import dev.gyre.engine.Exports;
import dev.gyre.loop.Profile;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.util.List;

/** The profile's answers. The built-in modules are not told its name, so they decide nothing. */
public final class ProfileBinding implements Binding {
  private final Profile profile;

  public ProfileBinding(NodeInstance node) {
    this.profile = node.loop().profile();
  }

  @Override
  public void define(Exports exports) {
    exports.value("hasNodeApi", profile.hasNodeApi());
    exports.value("warnsOfOddDelays", profile.warnsOfOddDelays());
    exports.value("timersConvertToIds", profile.timersConvertToIds());
    exports.value("unhandledRejectionIsUncaught", profile.unhandledRejectionIsUncaught());
    exports.value("uncaughtErrorEndsTheProgram", profile.uncaughtErrorEndsTheProgram());
    exports.value("drainsBetweenListeners", profile.drainsBetweenListeners());
    exports.value("listeningStartsPorts", profile.listeningStartsPorts());
    exports.value("broadcastChannelsHoldTheLoop", profile.broadcastChannelsHoldTheLoop());
    exports.value("readFileSizes", toList(profile.readFileSizes()));
    exports.value("promisedReadFileSizes", toList(profile.promisedReadFileSizes()));
  }

  private static List<Integer> toList(Profile.ReadSizes sizes) {
    return List.of(sizes.ofKnownSize(), sizes.ofUnknownSize());
  }
}
