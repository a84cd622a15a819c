// When finalizers run: in a callback of the loop after a collection, or at the program's end.
#include <utility>

#include "calls.h"

namespace gyre::napi {
namespace {

void finalize(Finalizer finalizer) {
  if (finalizer.callback == nullptr) return;
  napi_env env = finalizer.env;
  HandleScope scope(env->isolate);
  Local<Value> exception = call_addon(env, [&] { finalizer.callback(env, finalizer.data, finalizer.hint); });
  if (!exception.IsEmpty()) call_addon(env, [&] { napi_fatal_exception(env, handle(exception)); });
}

// The finalizer may delete its reference, so that is not touched afterwards.
void finalize_reference(napi_ref reference, std::list<napi_ref>& finalized) {
  reference->value.Reset();
  reference->move_to(&finalized);
  finalize(std::exchange(reference->finalizer, {}));
}

bool finalize_one_that_is_due(Runtime& runtime) {
  if (!runtime.collected.empty()) {
    napi_ref reference = runtime.collected.front();
    std::unique_ptr<napi_ref__> own(reference->ends_with_value ? reference : nullptr);
    finalize_reference(reference, runtime.references);
    return true;
  }
  std::unique_lock lock(runtime.mutex);
  if (runtime.due_finalizers.empty()) return runtime.asked_to_finalize = false;
  Finalizer next = runtime.due_finalizers.front();
  runtime.due_finalizers.pop_front();
  lock.unlock();
  finalize(next);
  return true;
}

void finalize_references(Runtime& runtime, std::list<napi_ref>& finalized) {
  do {
    while (finalize_one_that_is_due(runtime)) {
    }
    // The newest first. Those with no finalizer keep their values, for the finalizers to use.
    while (!runtime.references.empty()) {
      napi_ref reference = runtime.references.back();
      if (reference->finalizer.callback == nullptr) {
        reference->move_to(&finalized);
      } else {
        finalize_reference(reference, finalized);
      }
    }
  } while (finalize_one_that_is_due(runtime) || !runtime.references.empty());
}

}  // namespace

void ask_to_finalize(Runtime& runtime) {
  if (runtime.stage == Stage::kRunning && !std::exchange(runtime.asked_to_finalize, true)) {
    runtime.ask(Need::kFinalize, nullptr);
  }
}

void run_due_finalizers(const Call& call) {
  Runtime& runtime = Runtime::of(call);
  while (runtime.can_run_script() && finalize_one_that_is_due(runtime)) {
  }
}

void run_all_finalizers(Runtime& runtime, bool memory_is_in_use) {
  {
    std::lock_guard lock(runtime.mutex);
    for (Finalizer* owner : std::exchange(runtime.lent_memory, {})) {
      if (!memory_is_in_use) runtime.due_finalizers.push_back(*owner);
    }
  }
  std::list<napi_ref> finalized;
  finalize_references(runtime, finalized);
  for (size_t i = runtime.envs.size(); i-- > 0;) {
    finalize(runtime.envs[i]->instance_data);
    runtime.envs[i]->instance_data = {};
  }
  finalize_references(runtime, finalized);
  while (!finalized.empty()) finalized.front()->move_to(&runtime.references);
}

}  // namespace gyre::napi

napi_status napi_add_finalizer(napi_env env, napi_value object, void* data, napi_finalize callback, void* hint,
                               napi_ref* result) {
  return plain(env, [&] {
    watch(env, checked<Object>(object, &Value::IsObject), {env, given(callback), data, hint}, result);
  });
}

napi_status node_api_post_finalizer(napi_env env, napi_finalize callback, void* data, void* hint) {
  return plain(env, [&] {
    std::lock_guard lock(env->runtime.mutex);
    env->runtime.due_finalizers.push_back({env, callback, data, hint});
    ask_to_finalize(env->runtime);
  });
}
