// Compiling and running classic scripts and functions, and the caches of their code.
#include <cstring>

#include "world.h"

namespace gyre {
namespace {

ScriptOrigin origin(Local<Value> file, Local<Value> line, Local<Value> column) {
  return ScriptOrigin(file, line.As<Int32>()->Value(), column.As<Int32>()->Value());
}

ScriptCompiler::CachedData* cached_data(Local<Value> cache) {
  if (!cache->IsArrayBuffer()) return nullptr;
  Local<ArrayBuffer> buffer = cache.As<ArrayBuffer>();
  return new ScriptCompiler::CachedData(static_cast<uint8_t*>(buffer->Data()), buffer->ByteLength());
}

// (context, name, body, lineOffset, columnOffset, parameters, scopes, cache) gives the function, and whether the
// cache served.
void compile_function(const Call& call) {
  Isolate* isolate = call.GetIsolate();
  LocalVector<String> parameters(isolate);
  LocalVector<Object> scopes(isolate);
  if (!read_list(isolate, call[5], parameters) || !read_list(isolate, call[6], scopes)) return;
  ScriptCompiler::CachedData* cache = cached_data(call[7]);
  ScriptCompiler::Source source(call[2].As<String>(), origin(call[1], call[3], call[4]), cache);
  Local<Function> function;
  if (ScriptCompiler::CompileFunction(context_of(isolate, call[0]), &source, parameters.size(), parameters.data(),
                                      scopes.size(), scopes.data(),
                                      cache ? ScriptCompiler::kConsumeCodeCache : ScriptCompiler::kNoCompileOptions)
          .ToLocal(&function)) {
    call.GetReturnValue().Set(array_of(isolate, {function, Boolean::New(isolate, cache && !cache->rejected)}));
  }
}

void code_cache(const Call& call) {
  std::unique_ptr<ScriptCompiler::CachedData> cache(ScriptCompiler::CreateCodeCacheForFunction(call[0].As<Function>()));
  if (!cache) return;
  Local<ArrayBuffer> buffer = ArrayBuffer::New(call.GetIsolate(), cache->length);
  std::memcpy(buffer->Data(), cache->data, cache->length);
  call.GetReturnValue().Set(buffer);
}

// (name, text, lineOffset, columnOffset)
void compile(const Call& call) {
  ScriptCompiler::Source source(call[1].As<String>(), origin(call[0], call[2], call[3]));
  Local<UnboundScript> script;
  if (ScriptCompiler::CompileUnboundScript(call.GetIsolate(), &source).ToLocal(&script)) {
    give(call, box(call.GetIsolate(), script));
  }
}

void run(const Call& call) {
  Local<Context> context = context_of(call.GetIsolate(), call[0]);
  Context::Scope entered(context);
  Local<Data> script = unbox(call[1]);
  // V8 has no checked cast to this type.
  give(call, static_cast<UnboundScript*>(*script)->BindToCurrentContext()->Run(context));
}

}  // namespace

void define_scripts(Local<Object> natives) {
  define(natives, "compileFunction", compile_function);
  define(natives, "codeCache", code_cache);
  define(natives, "compile", compile);
  define(natives, "run", run);
}

}  // namespace gyre
