// Compiling and running classic scripts and functions, and the caches of their code.
#include "scripts.h"

#include <bit>

namespace gyre {
namespace {

Local<UnboundScript> script_in(Local<Value> box) {
  // V8 has no checked cast to this type.
  return std::bit_cast<Local<UnboundScript>>(unbox(box));
}

// (context, name, body, lineOffset, columnOffset, parameters, scopes, cache, mark) gives the function, and whether the
// cache served.
void compile_function(const Call& call) {
  Isolate* isolate = call.GetIsolate();
  LocalVector<String> parameters(isolate);
  LocalVector<Object> scopes(isolate);
  if (!read_list(isolate, call[5], parameters) || !read_list(isolate, call[6], scopes)) return;
  ScriptCompiler::CachedData* cache = cached_data(call[7]);
  ScriptCompiler::Source source(call[2].As<String>(), origin(isolate, call[1], call[3], call[4], call[8]), cache);
  Local<Function> function;
  if (ScriptCompiler::CompileFunction(context_of(isolate, call[0]), &source, parameters.size(), parameters.data(),
                                      scopes.size(), scopes.data(), options_for(cache))
          .ToLocal(&function)) {
    call.GetReturnValue().Set(array_of(isolate, {function, Boolean::New(isolate, cache && !cache->rejected)}));
  }
}

void code_cache(const Call& call) {
  give_code(call, call[0]->IsFunction() ? ScriptCompiler::CreateCodeCacheForFunction(call[0].As<Function>())
                                        : ScriptCompiler::CreateCodeCache(script_in(call[0])));
}

// (name, text, lineOffset, columnOffset, cache, mark) gives the script, and whether the cache served.
void compile(const Call& call) {
  Isolate* isolate = call.GetIsolate();
  ScriptCompiler::CachedData* cache = cached_data(call[4]);
  ScriptCompiler::Source source(call[1].As<String>(), origin(isolate, call[0], call[2], call[3], call[5]), cache);
  Local<UnboundScript> script;
  Local<Object> boxed;
  if (ScriptCompiler::CompileUnboundScript(isolate, &source, options_for(cache)).ToLocal(&script) &&
      box(isolate, script).ToLocal(&boxed)) {
    call.GetReturnValue().Set(array_of(isolate, {boxed, Boolean::New(isolate, cache && !cache->rejected)}));
  }
}

void run(const Call& call) {
  Isolate* isolate = call.GetIsolate();
  Local<Context> context = context_of(isolate, call[0]);
  Context::Scope entered(context);
  give_after_own_microtasks(call, context, script_in(call[1])->BindToCurrentContext()->Run(context));
}

}  // namespace

ScriptOrigin origin(Isolate* isolate, Local<Value> file, Local<Value> line, Local<Value> column, Local<Value> mark,
                    bool is_module) {
  Local<PrimitiveArray> marks;
  if (mark->IsSymbol()) {
    marks = PrimitiveArray::New(isolate, 1);
    marks->Set(isolate, 0, mark.As<Symbol>());
  }
  return ScriptOrigin(file, line.As<Int32>()->Value(), column.As<Int32>()->Value(), false, -1, {}, false, false,
                      is_module, marks);
}

ScriptCompiler::CompileOptions options_for(ScriptCompiler::CachedData* cache) {
  return cache ? ScriptCompiler::kConsumeCodeCache : ScriptCompiler::kNoCompileOptions;
}

ScriptCompiler::CachedData* cached_data(Local<Value> cache) {
  if (!cache->IsArrayBuffer()) return nullptr;
  Local<ArrayBuffer> buffer = cache.As<ArrayBuffer>();
  return new ScriptCompiler::CachedData(static_cast<uint8_t*>(buffer->Data()), buffer->ByteLength());
}

void give_code(const Call& call, ScriptCompiler::CachedData* code) {
  std::unique_ptr<ScriptCompiler::CachedData> owned(code);
  if (code) call.GetReturnValue().Set(copy_of(call.GetIsolate(), code->data, code->length));
}

void give_after_own_microtasks(const Call& call, Local<Context> context, MaybeLocal<Value> result) {
  if (result.IsEmpty()) return;
  MicrotaskQueue* queue = context->GetMicrotaskQueue();
  if (queue != World::of(call.GetIsolate()).context()->GetMicrotaskQueue()) queue->PerformCheckpoint(call.GetIsolate());
  give(call, result);
}

void define_scripts(Local<Object> natives) {
  define(natives, "compileFunction", compile_function);
  define(natives, "codeCache", code_cache);
  define(natives, "codeCacheVersion",
         [](const Call& call) { call.GetReturnValue().Set(ScriptCompiler::CachedDataVersionTag()); });
  define(natives, "compile", compile);
  define(natives, "run", run);
}

}  // namespace gyre
