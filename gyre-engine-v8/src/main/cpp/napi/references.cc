// Counted references, which are weak at zero.
#include "calls.h"

namespace {

constexpr int kFirstVersionThatRefersToAnything = 10;

bool can_be_weak(Local<Value> value) { return value->IsObject() || value->IsSymbol(); }

// This runs inside the collector, so the add-on hears of it later.
void on_collected(const WeakCallbackInfo<napi_ref__>& info) {
  napi_ref reference = info.GetParameter();
  Runtime& runtime = reference->runtime;
  reference->value.Reset();
  if (reference->finalizer.callback != nullptr) {
    reference->move_to(&runtime.collected);
    std::lock_guard lock(runtime.mutex);
    ask_to_finalize(runtime);
  } else if (reference->ends_with_value) {
    delete reference;
  }
}

}  // namespace

napi_ref__::napi_ref__(napi_env env, Local<Value> value, uint32_t count, Finalizer finalizer)
    : runtime(env->runtime),
      value(env->isolate, value),
      count(count),
      finalizer(finalizer),
      home_(&runtime.references),
      place_(home_->insert(home_->end(), this)) {
  if (count == 0) weaken();
}

napi_ref__::~napi_ref__() { move_to(nullptr); }

void napi_ref__::weaken() {
  HandleScope scope(runtime.isolate);
  if (can_be_weak(get())) {
    value.SetWeak(this, on_collected, WeakCallbackType::kParameter);
  } else {
    value.Reset();
  }
}

void napi_ref__::move_to(std::list<napi_ref>* list) {
  if (home_ == nullptr) return;
  if (list == nullptr) {
    home_->erase(place_);
  } else {
    list->splice(list->end(), *home_, place_);
  }
  home_ = list;
}

// The reference is the add-on's to delete if it asks for it.
napi_ref gyre::napi::watch(napi_env env, Local<Value> value, Finalizer finalizer, napi_ref* result) {
  auto* reference = new napi_ref__(env, value, 0, finalizer);
  reference->ends_with_value = result == nullptr;
  offer(result, reference);
  return reference;
}

napi_status napi_create_reference(napi_env env, napi_value value, uint32_t count, napi_ref* result) {
  return plain(env, [&] {
    need(result != nullptr && (can_be_weak(local(value)) || env->version >= kFirstVersionThatRefersToAnything));
    *result = new napi_ref__(env, local(value), count);
  });
}

napi_status napi_delete_reference(napi_env env, napi_ref reference) {
  // A static's destructor, or the next program, may be the first to let go.
  if (env != nullptr && reference != nullptr && reference->runtime.stage == Stage::kGone) {
    if (reference->value.IsEmpty()) delete reference;
    return napi_ok;
  }
  return plain(env, [&] {
    if (!given(reference)->is_wrap || reference->value.IsEmpty()) {
      delete reference;
      return;
    }
    // The object can still be unwrapped.
    reference->finalizer.callback = nullptr;
    reference->ends_with_value = true;
    reference->weaken();
  });
}

napi_status napi_reference_ref(napi_env env, napi_ref reference, uint32_t* result) {
  return plain(env, [&] {
    if (!given(reference)->value.IsEmpty() && reference->count++ == 0) reference->value.ClearWeak();
    offer(result, reference->count);
  });
}

napi_status napi_reference_unref(napi_env env, napi_ref reference, uint32_t* result) {
  return plain(env, [&] {
    need(given(reference)->count > 0, napi_generic_failure);
    if (--reference->count == 0 && !reference->value.IsEmpty()) reference->weaken();
    offer(result, reference->count);
  });
}

napi_status napi_get_reference_value(napi_env env, napi_ref reference, napi_value* result) {
  return plain(env, [&] { give(result, given(reference)->get()); });
}
