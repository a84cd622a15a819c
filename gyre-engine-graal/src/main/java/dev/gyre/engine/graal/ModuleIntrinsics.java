package dev.gyre.engine.graal;

import static com.oracle.js.parser.ir.Module.NAMESPACE_EXPORT_BINDING_NAME;
import static com.oracle.js.parser.ir.Module.STAR_NAME;
import static java.util.Objects.requireNonNull;

import com.oracle.js.parser.ir.Module.ModuleRequest;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.AbstractModuleRecord;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSModuleData;
import com.oracle.truffle.js.runtime.objects.JSModuleRecord;
import com.oracle.truffle.js.runtime.objects.ScriptOrModule;
import com.oracle.truffle.js.runtime.objects.SyntheticModuleRecord;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The engine's ES module records. Finding and reading modules is left to the built-in loader. */
final class ModuleIntrinsics {
  private final GraalEngine engine;

  ModuleIntrinsics(GraalEngine engine) {
    this.engine = engine;
  }

  void define(Exports exports) {
    exports.action("setHooks", args -> setHooks(args.function(0), args.function(1)));
    exports.function("compile", args -> compile(args.string(0), args.string(1)));
    exports.function(
        "synthesize", args -> synthesize(args.string(0), args.strings(1), args.function(2)));
    exports.action(
        "setExport",
        args ->
            args.handle(0, SyntheticModuleRecord.class)
                .setSyntheticModuleExport(Strings.fromJavaString(args.string(1)), args.value(2)));
    exports.function("requests", args -> requests(parsed(args).getModule()));
    exports.action("connect", this::connect);
    exports.function("hasTopLevelAwait", args -> parsed(args).hasTLA());
    exports.function("status", args -> status(record(args, 0)));
    exports.action("link", args -> link(record(args, 0)));
    exports.function("evaluate", args -> record(args, 0).evaluate(engine.realm));
    exports.action("evaluateNow", args -> evaluateNow(record(args, 0)));
    exports.function("namespace", args -> record(args, 0).getModuleNamespace(false));
  }

  private static String status(AbstractModuleRecord module) {
    return switch (module.getStatus()) {
      case New, Unlinked, Linking -> "Unlinked";
      case Linked -> "Linked";
      case Evaluating -> "Evaluating";
      case EvaluatingAsync, Evaluated -> "Evaluated";
    };
  }

  private void setHooks(JsFunction importDynamically, JsFunction fillImportMeta) {
    engine.importDynamically = importDynamically;
    engine.fillImportMeta = fillImportMeta;
    engine.context.setImportModuleDynamicallyCallback(ModuleIntrinsics::importDynamically);
    engine.context.setImportMetaInitializer(
        (meta, module) ->
            requireNonNull(GraalEngine.current().fillImportMeta)
                .call(meta, module.getSource().getName()));
  }

  private static JSDynamicObject importDynamically(
      JSRealm realm, @Nullable ScriptOrModule referrer, ModuleRequest request) {
    String referrerName = referrer == null ? null : referrer.getSource().getName();
    return (JSDynamicObject)
        requireNonNull(GraalEngine.current().importDynamically)
            .evaluate(request.specifier(), referrerName, request.attributes())
            .value(0);
  }

  private JSModuleRecord compile(String url, String text) {
    JSModuleData parsed =
        engine.sharedCode.parsed(url, text, JSModuleData.class, () -> parse(url, text));
    return new JSModuleRecord(parsed, ModuleIntrinsics::unconnected);
  }

  private JSModuleData parse(String url, String text) {
    Source source = GraalEngine.source(url, text, JavaScriptLanguage.MODULE_MIME_TYPE);
    return engine.context.getEvaluator().parseModule(engine.context, source);
  }

  private static AbstractModuleRecord unconnected(ScriptOrModule referrer, ModuleRequest request) {
    throw new IllegalStateException(
        referrer.getSource().getName() + " was linked before it was given " + request.specifier());
  }

  /**
   * A module whose exports are set by {@code evaluate}, in its place in the order of evaluation.
   */
  private SyntheticModuleRecord synthesize(String url, List<String> names, JsFunction evaluate) {
    return new SyntheticModuleRecord(
        engine.context,
        GraalEngine.source(url, "", JavaScriptLanguage.MODULE_MIME_TYPE),
        Undefined.instance,
        names.stream().map(Strings::fromJavaString).toList(),
        module -> evaluate.run());
  }

  /** Each request's specifier, its attributes, and the names it takes, or "*" for all. */
  private static List<List<Object>> requests(com.oracle.js.parser.ir.Module module) {
    Map<ModuleRequest, List<Object>> names = new HashMap<>();
    BiConsumer<ModuleRequest, TruffleString> take =
        (request, name) ->
            names
                .computeIfAbsent(request, key -> new ArrayList<>())
                .add(
                    name.equals(STAR_NAME) || name.equals(NAMESPACE_EXPORT_BINDING_NAME)
                        ? "*"
                        : name);
    module
        .getImportEntries()
        .forEach(entry -> take.accept(entry.getModuleRequest(), entry.getImportName()));
    module
        .getIndirectExportEntries()
        .forEach(entry -> take.accept(entry.getModuleRequest(), entry.getImportName()));
    module
        .getStarExportEntries()
        .forEach(entry -> take.accept(entry.getModuleRequest(), STAR_NAME));
    return module.getRequestedModules().stream()
        .map(
            request ->
                List.of(
                    request.specifier(),
                    request.attributes(),
                    names.getOrDefault(request, List.of())))
        .toList();
  }

  private void connect(Args args) {
    JSModuleRecord module = parsed(args);
    ModuleRequest request = module.getRequestedModules().get(args.int32(1));
    module.addLoadedModule(engine.realm, request, record(args, 2));
  }

  private void link(AbstractModuleRecord module) {
    module.loadRequestedModulesSync(engine.realm, Undefined.instance);
    module.link(engine.realm);
  }

  /** For {@code require}: a failure is thrown, and so must not also count as a rejection. */
  private void evaluateNow(AbstractModuleRecord module) {
    JSPromiseObject outcome = module.evaluate(engine.realm);
    if (JSPromise.isRejected(outcome)) {
      if (!outcome.isHandled()) {
        outcome.setIsHandled(true);
        engine.context.notifyPromiseRejectionTracker(
            outcome,
            JSPromise.REJECTION_TRACKER_OPERATION_HANDLE,
            Undefined.instance,
            engine.agent);
      }
      throw JSRuntime.getException(outcome.getPromiseResult());
    }
  }

  private static JSModuleRecord parsed(Args args) {
    return args.handle(0, JSModuleRecord.class);
  }

  private static AbstractModuleRecord record(Args args, int index) {
    return args.handle(index, AbstractModuleRecord.class);
  }
}
