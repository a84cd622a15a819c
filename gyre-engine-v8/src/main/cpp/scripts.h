// What compiling and running modules has in common with classic scripts.
#pragma once

#include "world.h"

namespace gyre {

// The mark comes back with each import() in the code.
ScriptOrigin origin(Isolate* isolate, Local<Value> file, Local<Value> line, Local<Value> column, Local<Value> mark,
                    bool is_module = false);
ScriptCompiler::CachedData* cached_data(Local<Value> cache);
ScriptCompiler::CompileOptions options_for(ScriptCompiler::CachedData* cache);
// Takes ownership of `code`, which may be null.
void give_code(const Call& call, ScriptCompiler::CachedData* code);
void give_after_own_microtasks(const Call& call, Local<Context> context, MaybeLocal<Value> result);

}  // namespace gyre
