package dev.gyre.node.binding.addon;

import dev.gyre.engine.Addons;
import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeFlag;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides whether an add-on may be loaded, and gives the engine's add-ons the program's loop. */
public final class AddonsBinding implements Binding {
  /** What test runners load to resolve and compile, and other packages that only compute. */
  private static final Pattern WRITES_NOTHING =
      Pattern.compile(
          "/node_modules/(@unrs/|@oxc-|@rollup/rollup-|@swc/core-|lightningcss|bcrypt/|argon2/)");

  private final NodeInstance node;

  public AddonsBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.value("isSwitchedOff", NodeFlag.binds(node.options(), "--no-addons"));
    exports.function("absolutePath", args -> node.absolutePath(args.string(0)));
    exports.action("checkAllowed", args -> checkAllowed(args.string(0)));
    exports.function("objectionTo", args -> SharedLibrary.objectionTo(args.string(0)));
    exports.function("open", args -> open(args.value(0)));
    exports.action("runReportingErrors", this::runReportingErrors);
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return function.equals("runReportingErrors");
  }

  private void checkAllowed(String path) {
    node.policy().check(Permission.ADDON, path);
    node.policy().check(Permission.FILE_READ, path);
    SimulatedThread simulated = node.backend().simulatedThread();
    if (simulated != null
        && !WRITES_NOTHING.matcher(path).find()
        && !NodeFlag.binds(node.options(), "--real-addons")) {
      throw simulated.refuse(
          "the add-on " + path + ", which could change real files. --real-addons lets it load");
    }
  }

  private @Nullable Object open(Object hooks) {
    Addons addons = node.engine().openAddons(new AddonHost(node), hooks);
    if (addons == null) {
      return null;
    }
    node.afterScripts(
        () -> {
          addons.stop();
          // As in Node, process.exit() waits for no add-on.
          if (node.ranDry() || !node.options().ownsProcess()) {
            addons.cleanUp();
          }
        });
    return addons.functions();
  }

  private void runReportingErrors(Args args) {
    JsFunction code = args.callback(0);
    try {
      code.run();
    } catch (RuntimeException thrown) {
      node.control().reportUncaught(thrown);
    }
  }
}
