package dev.gyre.engine.graal;

import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.Module;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.ScriptNode;
import com.oracle.truffle.js.runtime.Evaluator;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSParserOptions;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.AbstractModuleRecord;
import com.oracle.truffle.js.runtime.objects.CyclicModuleRecord;
import com.oracle.truffle.js.runtime.objects.JSModuleData;
import com.oracle.truffle.js.runtime.objects.ScriptOrModule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * GraalJS's evaluator, but for dates, which it leaves to {@link DateText}. The methods are spelled
 * out because a reflective proxy would lengthen every start.
 */
final class DateReadingEvaluator implements Evaluator {
  private final Evaluator graal;

  DateReadingEvaluator(Evaluator graal) {
    this.graal = graal;
  }

  @Override
  @TruffleBoundary
  public @Nullable Integer @Nullable [] parseDate(JSRealm realm, String text, boolean lenient) {
    return DateText.parse(text);
  }

  @Override
  public ScriptNode parseEval(JSContext context, Node node, Source code, ScriptOrModule caller) {
    return graal.parseEval(context, node, code, caller);
  }

  @Override
  public ScriptNode parseDirectEval(JSContext context, Node node, Source source, Object currEnv) {
    return graal.parseDirectEval(context, node, source, currEnv);
  }

  @Override
  public String parseToJSON(JSContext context, String code, String name, boolean includeLoc) {
    return graal.parseToJSON(context, code, name, includeLoc);
  }

  @Override
  public Object getDefaultNodeFactory() {
    return graal.getDefaultNodeFactory();
  }

  @Override
  public JSModuleData parseModule(JSContext context, Source source) {
    return graal.parseModule(context, source);
  }

  @Override
  public JSModuleData envParseModule(JSRealm realm, Source source) {
    return graal.envParseModule(realm, source);
  }

  @Override
  public AbstractModuleRecord parseWasmModuleSource(JSRealm realm, Source source) {
    return graal.parseWasmModuleSource(realm, source);
  }

  @Override
  public AbstractModuleRecord parseJSONModule(JSRealm realm, Source source) {
    return graal.parseJSONModule(realm, source);
  }

  @Override
  public void hostLoadImportedModule(
      JSRealm realm,
      ScriptOrModule referrer,
      Module.ModuleRequest request,
      Object hostDefined,
      Object payload) {
    graal.hostLoadImportedModule(realm, referrer, request, hostDefined, payload);
  }

  @Override
  public JSPromiseObject loadRequestedModules(
      JSRealm realm, CyclicModuleRecord module, Object hostDefined) {
    return graal.loadRequestedModules(realm, module, hostDefined);
  }

  @Override
  public void moduleLinking(JSRealm realm, CyclicModuleRecord module) {
    graal.moduleLinking(realm, module);
  }

  @Override
  public JSPromiseObject moduleEvaluation(JSRealm realm, CyclicModuleRecord module) {
    return graal.moduleEvaluation(realm, module);
  }

  @Override
  public ScriptNode evalCompile(JSContext context, String text, String name) {
    return graal.evalCompile(context, text, name);
  }

  @Override
  public ScriptNode parseFunction(
      JSContext context,
      String parameters,
      String body,
      boolean generator,
      boolean async,
      String name,
      ScriptOrModule caller) {
    return graal.parseFunction(context, parameters, body, generator, async, name, caller);
  }

  @Override
  public ScriptNode parseScript(
      JSContext context,
      Source source,
      String prolog,
      String epilog,
      boolean strict,
      List<String> names) {
    return graal.parseScript(context, source, prolog, epilog, strict, names);
  }

  @Override
  public ScriptNode parseScript(JSContext context, String text) {
    return graal.parseScript(context, text);
  }

  @Override
  public Expression parseExpression(JSContext context, String text) {
    return graal.parseExpression(context, text);
  }

  @Override
  public JavaScriptNode parseInlineScript(
      JSContext context, Source source, MaterializedFrame frame, boolean strict, Node node) {
    return graal.parseInlineScript(context, source, frame, strict, node);
  }

  @Override
  public void checkFunctionSyntax(
      JSContext context,
      JSParserOptions options,
      String parameters,
      String body,
      boolean generator,
      boolean async,
      String name) {
    graal.checkFunctionSyntax(context, options, parameters, body, generator, async, name);
  }
}
