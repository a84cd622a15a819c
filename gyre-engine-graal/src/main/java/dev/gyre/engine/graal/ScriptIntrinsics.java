package dev.gyre.engine.graal;

import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.nodes.ScriptNode;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;

/** {@link dev.gyre.engine.Intrinsics#SCRIPTS}: what {@code scripts.js} builds them from. */
final class ScriptIntrinsics {
  private final GraalEngine engine;

  ScriptIntrinsics(GraalEngine engine) {
    this.engine = engine;
  }

  Object create() {
    Exports exports = new Exports();
    exports.function("createRealm", args -> createRealm());
    exports.function("globalOf", args -> realm(args).getGlobalObject());
    exports.action("setGlobal", args -> realm(args).setGlobalObject((JSObject) args.value(1)));
    exports.function("compile", this::compile);
    exports.function("run", args -> args.handle(1, ScriptNode.class).run(realm(args)));
    exports.function("isUnfinished", args -> isUnfinished(args.value(0)));
    return engine.runResource("scripts.js", exports);
  }

  private JSRealm realm(Args args) {
    return args.isNullish(0) ? engine.realm : args.handle(0, JSRealm.class);
  }

  private JSRealm createRealm() {
    JSRealm realm = engine.realm.createChildRealm();
    engine.adapt(realm);
    return realm;
  }

  /** Takes a name and a text, then a head and tail that take no part in positions. */
  private ScriptNode compile(Args args) {
    var source =
        GraalEngine.source(
            args.string(0), args.string(1), JavaScriptLanguage.APPLICATION_MIME_TYPE);
    return engine
        .context
        .getEvaluator()
        .parseScript(engine.context, source, args.string(2), args.string(3), false);
  }

  /** Whether more text could mend a syntax error. */
  private static boolean isUnfinished(Object error) {
    return error instanceof JSErrorObject object
        && object.getException() instanceof JSException exception
        && exception.isExceptionIncompleteSource();
  }
}
