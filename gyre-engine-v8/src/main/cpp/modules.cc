// ES module records. Each is a box, whose `resolve` or `evaluate` property V8's callbacks lead to.
#include "world.h"

namespace gyre {
namespace {

Local<Module> module_in(Local<Value> record) { return unbox(record).As<Module>(); }

void give_record(const Call& call, Local<Module> module) {
  Isolate* isolate = call.GetIsolate();
  Local<Object> record;
  if (!box(isolate, module).ToLocal(&record)) return;
  World::of(isolate).program->modules.emplace(module->GetIdentityHash(), Global<Object>(isolate, record));
  call.GetReturnValue().Set(record);
}

Local<Object> record_of(Isolate* isolate, Local<Module> module) {
  auto candidate = World::of(isolate).program->modules.find(module->GetIdentityHash());
  while (module_in(candidate->second.Get(isolate)) != module) ++candidate;
  return candidate->second.Get(isolate);
}

MaybeLocal<Value> invoke(Local<Context> context, Local<Value> function, std::initializer_list<Local<Value>> arguments) {
  return function.As<Function>()->Call(context, Undefined(context->GetIsolate()), arguments.size(),
                                       const_cast<Local<Value>*>(arguments.begin()));
}

MaybeLocal<Value> ask(Local<Context> context, Local<Module> module, const char* method,
                      std::initializer_list<Local<Value>> arguments) {
  Isolate* isolate = context->GetIsolate();
  Local<Value> function;
  if (!record_of(isolate, module)->Get(context, name(isolate, method)).ToLocal(&function)) return {};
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
  Local<Value> promise;
  if (!invoke(context, World::of(isolate).hook(kImport),
              {specifier, referrer, attributes_of(context, attributes, 2), mark})
           .ToLocal(&promise)) {
    return {};
  }
  return promise.As<Promise>();
}

void fill_import_meta(Local<Context> context, Local<Module> module, Local<Object> meta) {
  Isolate* isolate = context->GetIsolate();
  invoke(context, World::of(isolate).hook(kImportMeta), {meta, record_of(isolate, module)}).IsEmpty();
}

void compile_module(const Call& call) {
  ScriptOrigin origin(call[0], 0, 0, false, -1, {}, false, false, /* is_module= */ true);
  ScriptCompiler::Source source(call[1].As<String>(), origin);
  Local<Module> module;
  if (ScriptCompiler::CompileModule(call.GetIsolate(), &source).ToLocal(&module)) give_record(call, module);
}

void synthesize(const Call& call) {
  Isolate* isolate = call.GetIsolate();
  LocalVector<String> names(isolate);
  if (!read_list(isolate, call[1], names)) return;
  give_record(call, Module::CreateSyntheticModule(isolate, call[0].As<String>(), {names.data(), names.size()},
                                                  evaluate_synthetic));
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
  define(natives, "link", [](const Call& call) {
    module_in(call[0])->InstantiateModule(call.GetIsolate()->GetCurrentContext(), resolve).IsJust();
  });
  define(natives, "evaluate",
         [](const Call& call) { give(call, module_in(call[0])->Evaluate(call.GetIsolate()->GetCurrentContext())); });
  define(natives, "moduleStatus",
         [](const Call& call) { call.GetReturnValue().Set(static_cast<int>(module_in(call[0])->GetStatus())); });
  define(natives, "hasTopLevelAwait",
         [](const Call& call) { call.GetReturnValue().Set(module_in(call[0])->HasTopLevelAwait()); });
  define(natives, "namespace",
         [](const Call& call) { call.GetReturnValue().Set(module_in(call[0])->GetModuleNamespace()); });
}

}  // namespace gyre
