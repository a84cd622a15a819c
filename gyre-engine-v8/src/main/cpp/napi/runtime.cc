// The making of a runtime, its ways to Java and to the built-in modules, and what an add-on may ask about it.
#include <node_version.h>

#include "calls.h"
#include "entry.h"

namespace gyre::napi {
namespace {

Local<Value> call_if_possible(napi_env env, Local<Value> function, std::initializer_list<Local<Value>> arguments) {
  Local<Value> result = Undefined(env->isolate);
  if (!env->runtime.can_run_script() || !function->IsFunction()) return result;
  TryCatch caught(env->isolate);
  MaybeLocal<Value> returned = function.As<Function>()->Call(env->context(), result, arguments.size(),
                                                             const_cast<Local<Value>*>(arguments.begin()));
  if (caught.HasCaught() && !caught.HasTerminated()) env->exception.Reset(env->isolate, caught.Exception());
  return returned.FromMaybe(result);
}

void tell_external(const Call& call) { call.GetReturnValue().Set(is_external(call[0])); }

void tell_borrowed(const Call& call) {
  call.GetReturnValue().Set(is_borrowed(Runtime::of(call), call[0].As<Object>()));
}

}  // namespace

bool Runtime::ask(Need need, const void* subject) {
  int64_t outcome = upcall(world, kAddon, static_cast<int64_t>(need), reinterpret_cast<int64_t>(subject));
  if (outcome == kTerminated) isolate->TerminateExecution();
  return outcome == kReturned;
}

Local<Value> Runtime::call_hook(napi_env env, Hook hook, std::initializer_list<Local<Value>> arguments) {
  return call_if_possible(env, hooks[hook].Get(isolate), arguments);
}

void call_quietly(napi_env env, Local<Value> function) { call_if_possible(env, function, {}); }

}  // namespace gyre::napi

void gyre_open_addons(const Call& call, gyre::Upcall upcall, int64_t world) {
  Isolate* isolate = call.GetIsolate();
  Local<Context> context = isolate->GetCurrentContext();
  auto* runtime = new Runtime();
  runtime->isolate = isolate;
  runtime->upcall = upcall;
  runtime->world = world;
  LocalVector<Value> functions(isolate);
  for (FunctionCallback callback : {load, tell_external, tell_borrowed, complete_work, step_threadsafe_function,
                                    run_due_finalizers, advance_ending}) {
    Local<Function> function;
    if (!Function::New(context, callback, External::New(isolate, runtime)).ToLocal(&function)) return;
    functions.push_back(function);
  }
  for (int i = 0; i < kHookCount; i++) {
    Local<Value> hook;
    if (!call[0].As<Array>()->Get(context, i).ToLocal(&hook)) return;
    runtime->hooks[i].Reset(isolate, hook);
  }
  runtime->context.Reset(isolate, context);
  runtime->wrap_key.Reset(isolate, Private::New(isolate));
  runtime->tag_key.Reset(isolate, Private::New(isolate));
  runtime->borrowed_key.Reset(isolate, Private::New(isolate));
  runtime->detach_key.Reset(isolate, Symbol::New(isolate));
  call.GetReturnValue().Set(Array::New(isolate, functions.data(), functions.size()));
}

napi_status napi_get_version(napi_env env, uint32_t* result) {
  return plain(env, [&] { *given(result) = NODE_API_SUPPORTED_VERSION_MAX; });
}

napi_status napi_get_node_version(napi_env env, const napi_node_version** result) {
  static constexpr napi_node_version kVersion = {NODE_MAJOR_VERSION, NODE_MINOR_VERSION, NODE_PATCH_VERSION, "node"};
  return plain(env, [&] { *given(result) = &kVersion; });
}

napi_status node_api_get_module_file_name(napi_env env, const char** result) {
  return plain(env, [&] { *given(result) = env->file_url.c_str(); });
}

napi_status napi_get_uv_event_loop(napi_env env, uv_loop_s** result) {
  return plain(env, [&] {
    *given(result) = nullptr;
    std::string message = "The add-on " + env->file_url + " asks for libuv's loop, which Gyre does not have";
    napi_throw_error(env, "ERR_NOT_SUPPORTED", message.c_str());
    throw napi_generic_failure;
  });
}

napi_status napi_set_instance_data(napi_env env, void* data, napi_finalize callback, void* hint) {
  return plain(env, [&] { env->instance_data = {env, callback, data, hint}; });
}

napi_status napi_get_instance_data(napi_env env, void** result) {
  return plain(env, [&] { *given(result) = env->instance_data.data; });
}

napi_status napi_adjust_external_memory(napi_env env, int64_t change, int64_t* result) {
  return plain(env, [&] {
    given(result);
    // V8 aborts if its count falls below zero.
    change = std::max(change, -env->runtime.external_bytes);
    env->runtime.external_bytes += change;
    *result = env->isolate->AdjustAmountOfExternalAllocatedMemory(change);
  });
}
