// ES module records. Each is a box, whose `resolve` or `evaluate` property V8's callbacks lead to.
#include <bit>

#include "scripts.h"

namespace gyre {
namespace {

constexpr size_t kRecordsBetweenSweeps = 1024;

Local<Module> module_in(Local<Value> record) { return unbox(record).As<Module>(); }

// The table is weak, so that a test runner's contexts can be freed.
MaybeLocal<Object> new_record(Isolate* isolate, Local<Module> module) {
  Local<Object> record;
  if (!box(isolate, module).ToLocal(&record)) return {};
  auto& modules = World::of(isolate).program->modules;
  if (modules.size() % kRecordsBetweenSweeps == 0) {
    std::erase_if(modules, [](const auto& entry) { return entry.second.IsEmpty(); });
  }
  modules.emplace(module->GetIdentityHash(), Global<Object>(isolate, record))->second.SetWeak();
  return record;
}

MaybeLocal<Object> record_of(Isolate* isolate, Local<Module> module) {
  auto [candidate, end] = World::of(isolate).program->modules.equal_range(module->GetIdentityHash());
  for (; candidate != end; ++candidate) {
    Local<Object> record = candidate->second.Get(isolate);
    if (!record.IsEmpty() && module_in(record) == module) return record;
  }
  isolate->ThrowError("The module's record was not kept");
  return {};
}

MaybeLocal<Value> invoke(Local<Context> context, Local<Value> function, std::initializer_list<Local<Value>> arguments) {
  return function.As<Function>()->Call(context, Undefined(context->GetIsolate()), arguments.size(),
                                       const_cast<Local<Value>*>(arguments.begin()));
}

MaybeLocal<Value> ask(Local<Context> context, Local<Module> module, const char* method,
                      std::initializer_list<Local<Value>> arguments) {
  Isolate* isolate = context->GetIsolate();
  Local<Object> record;
  Local<Value> function;
  if (!record_of(isolate, module).ToLocal(&record) || !record->Get(context, name(isolate, method)).ToLocal(&function)) {
    return {};
  }
  return invoke(context, function, arguments);
}

// Keys and values in turn, in some lists with a position after each pair.
Local<Object> attributes_of(Local<Context> context, Local<FixedArray> list, int stride) {
  LocalVector<Name> keys(context->GetIsolate());
  LocalVector<Value> values(context->GetIsolate());
  for (int i = 0; i < list->Length(); i += stride) {
    keys.push_back(list->Get(context, i).As<Value>().As<Name>());
    values.push_back(list->Get(context, i + 1).As<Value>());
  }
  return Object::New(context->GetIsolate(), Null(context->GetIsolate()), keys.data(), values.data(), keys.size());
}

MaybeLocal<Module> resolve(Local<Context> context, Local<String> specifier, Local<FixedArray> attributes,
                           Local<Module> referrer) {
  Local<Value> record;
  if (!ask(context, referrer, "resolve", {specifier, attributes_of(context, attributes, 3)}).ToLocal(&record))
    return {};
  return module_in(record);
}

MaybeLocal<Value> evaluate_synthetic(Local<Context> context, Local<Module> module) {
  Local<Promise::Resolver> done;
  if (ask(context, module, "evaluate", {}).IsEmpty() || !Promise::Resolver::New(context).ToLocal(&done) ||
      done->Resolve(context, Undefined(context->GetIsolate())).IsNothing()) {
    return {};
  }
  return done->GetPromise();
}

MaybeLocal<Promise> import_dynamically(Local<Context> context, Local<Data> options, Local<Value> referrer,
                                       Local<String> specifier, Local<FixedArray> attributes) {
  Isolate* isolate = context->GetIsolate();
  Local<FixedArray> marks = options.As<FixedArray>();
  Local<Value> mark = marks->Length() > 0 ? marks->Get(context, 0).As<Value>() : Undefined(isolate).As<Value>();
  // With no script on the stack, a further context answers for itself.
  bool is_further = context != World::of(isolate).context();
  if (is_further && !referrer->IsString()) mark = context->Global();
  Local<Value> promise;
  if (!invoke(context, World::of(isolate).hook(kImport),
              {specifier, referrer, attributes_of(context, attributes, 2), mark})
           .ToLocal(&promise)) {
    return {};
  }
  if (!is_further) return promise.As<Promise>();
  // The hook's promise is the main context's.
  Local<Promise::Resolver> own;
  if (!Promise::Resolver::New(context).ToLocal(&own) || own->Resolve(context, promise).IsNothing()) return {};
  return own->GetPromise();
}

void fill_import_meta(Local<Context> context, Local<Module> module, Local<Object> meta) {
  Isolate* isolate = context->GetIsolate();
  Local<Object> record;
  if (record_of(isolate, module).ToLocal(&record)) {
    invoke(context, World::of(isolate).hook(kImportMeta), {meta, record}).IsEmpty();
  }
}

// (context, url, text, lineOffset, columnOffset, cache, mark) gives the record, whether the cache served, and the code,
// which V8 no longer gives out once the module has run.
void compile_module(const Call& call) {
  Isolate* isolate = call.GetIsolate();
  Context::Scope entered(context_of(isolate, call[0]));
  ScriptCompiler::CachedData* cache = cached_data(call[5]);
  ScriptCompiler::Source source(call[2].As<String>(),
                                origin(isolate, call[1], call[3], call[4], call[6], /* is_module= */ true), cache);
  Local<Module> module;
  Local<Object> record, code;
  if (ScriptCompiler::CompileModule(isolate, &source, options_for(cache)).ToLocal(&module) &&
      new_record(isolate, module).ToLocal(&record) && box(isolate, module->GetUnboundModuleScript()).ToLocal(&code)) {
    call.GetReturnValue().Set(array_of(isolate, {record, Boolean::New(isolate, cache && !cache->rejected), code}));
  }
}

void module_code_cache(const Call& call) {
  // V8 has no checked cast to this type.
  give_code(call, ScriptCompiler::CreateCodeCache(std::bit_cast<Local<UnboundModuleScript>>(unbox(call[0]))));
}

// (record, context)
void link(const Call& call) {
  Local<Context> context = context_of(call.GetIsolate(), call[1]);
  Context::Scope entered(context);
  module_in(call[0])->InstantiateModule(context, resolve).IsJust();
}

// (record, context)
void evaluate(const Call& call) {
  Local<Context> context = context_of(call.GetIsolate(), call[1]);
  Context::Scope entered(context);
  give_after_own_microtasks(call, context, module_in(call[0])->Evaluate(context));
}

void synthesize(const Call& call) {
  Isolate* isolate = call.GetIsolate();
  LocalVector<String> names(isolate);
  if (!read_list(isolate, call[1], names)) return;
  give(call, new_record(isolate, Module::CreateSyntheticModule(isolate, call[0].As<String>(),
                                                               {names.data(), names.size()}, evaluate_synthetic)));
}

// Each request's specifier, attributes and position in the text.
void requests(const Call& call) {
  Isolate* isolate = call.GetIsolate();
  Local<Context> context = isolate->GetCurrentContext();
  Local<FixedArray> all = module_in(call[0])->GetModuleRequests();
  LocalVector<Value> described(isolate);
  for (int i = 0; i < all->Length(); i++) {
    Local<ModuleRequest> request = all->Get(context, i).As<ModuleRequest>();
    described.push_back(
        array_of(isolate, {request->GetSpecifier(), attributes_of(context, request->GetImportAttributes(), 3),
                           Integer::New(isolate, request->GetSourceOffset())}));
  }
  call.GetReturnValue().Set(Array::New(isolate, described.data(), described.size()));
}

}  // namespace

void define_modules(Local<Object> natives) {
  natives->GetIsolate()->SetHostImportModuleDynamicallyCallback(import_dynamically);
  natives->GetIsolate()->SetHostInitializeImportMetaObjectCallback(fill_import_meta);
  define(natives, "compileModule", compile_module);
  define(natives, "synthesize", synthesize);
  define(natives, "requests", requests);
  define(natives, "setExport", [](const Call& call) {
    module_in(call[0])->SetSyntheticModuleExport(call.GetIsolate(), call[1].As<String>(), call[2]).IsJust();
  });
  define(natives, "moduleCodeCache", module_code_cache);
  define(natives, "link", link);
  define(natives, "evaluate", evaluate);
  define(natives, "moduleError",
         [](const Call& call) { call.GetReturnValue().Set(module_in(call[0])->GetException()); });
  define(natives, "isGraphAsync",
         [](const Call& call) { call.GetReturnValue().Set(module_in(call[0])->IsGraphAsync()); });
  define(natives, "moduleStatus",
         [](const Call& call) { call.GetReturnValue().Set(static_cast<int>(module_in(call[0])->GetStatus())); });
  define(natives, "hasTopLevelAwait",
         [](const Call& call) { call.GetReturnValue().Set(module_in(call[0])->HasTopLevelAwait()); });
  define(natives, "namespace",
         [](const Call& call) { call.GetReturnValue().Set(module_in(call[0])->GetModuleNamespace()); });
}

}  // namespace gyre
