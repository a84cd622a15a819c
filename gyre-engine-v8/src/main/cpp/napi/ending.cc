// Cleanup hooks, and the end of a program's add-ons.
#include <algorithm>
#include <chrono>

#include "calls.h"

struct napi_async_cleanup_hook_handle__ {
  Runtime& runtime;
  napi_async_cleanup_hook callback;
  void* argument;
  bool has_started = false;
};

namespace {

// In the order of V8Addons.java, which finishes the add-ons' work between them.
enum class EndingStep { kStop, kRunHooks, kFinalize, kForget };

constexpr std::chrono::seconds kPatienceWithHooks(5);

void start_async_hook(void* argument) {
  auto hook = static_cast<napi_async_cleanup_hook_handle>(argument);
  {
    std::lock_guard lock(hook->runtime.mutex);
    hook->has_started = true;
    hook->runtime.unfinished_hooks++;
  }
  hook->callback(hook, hook->argument);
}

void add_hook(Runtime& runtime, CleanupHook hook) {
  std::lock_guard lock(runtime.mutex);
  runtime.cleanup_hooks.push_back(hook);
}

void remove_hook(Runtime& runtime, CleanupHook hook) {
  std::erase_if(runtime.cleanup_hooks,
                [&](CleanupHook other) { return other.callback == hook.callback && other.argument == hook.argument; });
}

void run_hooks(Runtime& runtime) {
  for (std::unique_lock lock(runtime.mutex); !runtime.cleanup_hooks.empty(); lock.lock()) {
    CleanupHook hook = runtime.cleanup_hooks.back();
    runtime.cleanup_hooks.pop_back();
    lock.unlock();
    HandleScope scope(runtime.isolate);
    hook.callback(hook.argument);
    while (!runtime.scopes.empty()) runtime.scopes.pop_back();
    for (napi_env env : runtime.envs) env->exception.Reset();
  }
}

void await_hooks(Runtime& runtime) {
  std::unique_lock lock(runtime.mutex);
  runtime.hook_finished.wait_for(lock, kPatienceWithHooks, [&] { return runtime.unfinished_hooks == 0; });
}

// The isolate may go on to serve another program, or be freed.
void forget_values(Runtime& runtime) {
  for (auto* list : {&runtime.references, &runtime.collected}) {
    while (!list->empty()) {
      napi_ref reference = list->front();
      reference->value.Reset();
      reference->move_to(nullptr);
      if (reference->ends_with_value) delete reference;
    }
  }
  for (napi_env env : runtime.envs) env->exception.Reset();
  for (Global<Value>& hook : runtime.hooks) hook.Reset();
  runtime.context.Reset();
  runtime.wrap_key.Reset();
  runtime.tag_key.Reset();
  runtime.borrowed_key.Reset();
  runtime.detach_key.Reset();
  runtime.isolate->AdjustAmountOfExternalAllocatedMemory(-runtime.external_bytes);
}

void set_stage(Runtime& runtime, Stage stage) {
  std::lock_guard lock(runtime.mutex);
  runtime.stage = stage;
}

}  // namespace

// Takes the step, and whether a request may still use the memory of a buffer.
void gyre::napi::advance_ending(const Call& call) {
  Runtime& runtime = Runtime::of(call);
  switch (static_cast<EndingStep>(call[0].As<Int32>()->Value())) {
    case EndingStep::kStop:
      set_stage(runtime, Stage::kEnding);
      return stop_threadsafe_functions(runtime);
    case EndingStep::kRunHooks:
      return run_hooks(runtime);
    case EndingStep::kFinalize:
      await_hooks(runtime);
      finish_threadsafe_functions(runtime);
      return run_all_finalizers(runtime, call[1]->IsTrue());
    case EndingStep::kForget:
      forget_values(runtime);
      return set_stage(runtime, Stage::kGone);
  }
}

napi_status napi_add_env_cleanup_hook(napi_env env, napi_cleanup_hook callback, void* argument) {
  return plain(env, [&] { add_hook(env->runtime, {given(callback), argument}); });
}

napi_status napi_remove_env_cleanup_hook(napi_env env, napi_cleanup_hook callback, void* argument) {
  if (env == nullptr || callback == nullptr) return napi_invalid_arg;
  std::lock_guard lock(env->runtime.mutex);
  remove_hook(env->runtime, {callback, argument});
  return napi_ok;
}

napi_status napi_add_async_cleanup_hook(napi_env env, napi_async_cleanup_hook callback, void* argument,
                                        napi_async_cleanup_hook_handle* result) {
  return plain(env, [&] {
    auto* hook = new napi_async_cleanup_hook_handle__{env->runtime, given(callback), argument};
    add_hook(env->runtime, {start_async_hook, hook});
    offer(result, hook);
  });
}

napi_status napi_remove_async_cleanup_hook(napi_async_cleanup_hook_handle hook) {
  if (hook == nullptr) return napi_invalid_arg;
  Runtime& runtime = hook->runtime;
  std::lock_guard lock(runtime.mutex);
  remove_hook(runtime, {start_async_hook, hook});
  if (hook->has_started) runtime.unfinished_hooks--;
  runtime.hook_finished.notify_all();
  delete hook;
  return napi_ok;
}
