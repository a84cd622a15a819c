// ArrayBuffers and SharedArrayBuffers, on V8's memory or on an add-on's.
#include "calls.h"

namespace {

[[noreturn]] void refuse_allocation(napi_env env) {
  napi_throw_range_error(env, "ERR_MEMORY_ALLOCATION_FAILED", "Array buffer allocation failed");
  throw napi_pending_exception;
}

// On any thread, and perhaps after the program's end, which has then dealt with the finalizer.
void return_memory(void*, size_t, void* lender) {
  std::unique_ptr<Finalizer> finalizer(static_cast<Finalizer*>(lender));
  Runtime& runtime = finalizer->env->runtime;
  std::lock_guard lock(runtime.mutex);
  if (runtime.lent_memory.erase(finalizer.get()) > 0) {
    runtime.due_finalizers.push_back(*finalizer);
    ask_to_finalize(runtime);
  }
}

}  // namespace

Local<ArrayBuffer> gyre::napi::new_buffer(napi_env env, size_t length) {
  Local<ArrayBuffer> buffer;
  if (length > ArrayBuffer::kMaxByteLength || !ArrayBuffer::MaybeNew(env->isolate, length).ToLocal(&buffer)) {
    refuse_allocation(env);
  }
  return buffer;
}

bool gyre::napi::is_borrowed(Runtime& runtime, Local<Object> buffer) {
  Isolate* isolate = runtime.isolate;
  return buffer->HasPrivate(runtime.context.Get(isolate), runtime.borrowed_key.Get(isolate)).FromMaybe(false);
}

Local<ArrayBuffer> gyre::napi::borrow_buffer(size_t length, Finalizer finalizer) {
  napi_env env = finalizer.env;
  if (length > ArrayBuffer::kMaxByteLength) refuse_allocation(env);
  if (finalizer.data == nullptr) {
    // V8 would never give this back.
    Local<ArrayBuffer> empty = ArrayBuffer::New(env->isolate, 0);
    watch(env, empty, finalizer, nullptr);
    return empty;
  }
  auto* lender = new Finalizer(finalizer);
  {
    std::lock_guard lock(env->runtime.mutex);
    env->runtime.lent_memory.insert(lender);
  }
  Local<ArrayBuffer> buffer =
      ArrayBuffer::New(env->isolate, ArrayBuffer::NewBackingStore(finalizer.data, length, return_memory, lender));
  // The memory ends with this program, so no script may transfer it to another.
  buffer->SetDetachKey(env->runtime.detach_key.Get(env->isolate));
  sure(buffer->SetPrivate(env->context(), env->runtime.borrowed_key.Get(env->isolate), True(env->isolate)));
  return buffer;
}

napi_status napi_create_arraybuffer(napi_env env, size_t length, void** data, napi_value* result) {
  return scripted(env, [&] {
    Local<ArrayBuffer> buffer = new_buffer(env, length);
    give(result, buffer);
    offer(data, buffer->Data());
  });
}

napi_status napi_create_external_arraybuffer(napi_env env, void* data, size_t length, napi_finalize callback,
                                             void* hint, napi_value* result) {
  return scripted(env, [&] {
    given(result);
    Local<ArrayBuffer> buffer = borrow_buffer(length, {env, callback, data, hint});
    if (data == nullptr) sure(buffer->Detach({}));
    give(result, buffer);
  });
}

napi_status napi_is_arraybuffer(napi_env env, napi_value value, bool* result) {
  return test(env, value, &Value::IsArrayBuffer, result);
}

napi_status napi_get_arraybuffer_info(napi_env env, napi_value value, void** data, size_t* length) {
  return plain(env, [&] {
    auto describe = [&](auto buffer) { offer(data, buffer->Data()), offer(length, buffer->ByteLength()); };
    if (local(value)->IsSharedArrayBuffer()) return describe(local(value).As<SharedArrayBuffer>());
    describe(checked<ArrayBuffer>(value, &Value::IsArrayBuffer));
  });
}

napi_status napi_detach_arraybuffer(napi_env env, napi_value value) {
  return plain(env, [&] {
    Local<ArrayBuffer> buffer = checked<ArrayBuffer>(value, &Value::IsArrayBuffer, napi_arraybuffer_expected);
    Local<Value> key = is_borrowed(env->runtime, buffer) ? env->runtime.detach_key.Get(env->isolate) : Local<Value>();
    TryCatch wrong_key(env->isolate);
    need(buffer->IsDetachable() && buffer->Detach(key).IsJust(), napi_detachable_arraybuffer_expected);
  });
}

napi_status napi_is_detached_arraybuffer(napi_env env, napi_value value, bool* result) {
  return plain(
      env, [&] { *given(result) = local(value)->IsArrayBuffer() && local(value).As<ArrayBuffer>()->WasDetached(); });
}

napi_status node_api_is_sharedarraybuffer(napi_env env, napi_value value, bool* result) {
  return test(env, value, &Value::IsSharedArrayBuffer, result);
}

napi_status node_api_create_sharedarraybuffer(napi_env env, size_t length, void** data, napi_value* result) {
  return scripted(env, [&] {
    Local<SharedArrayBuffer> buffer;
    if (length > ArrayBuffer::kMaxByteLength || !SharedArrayBuffer::MaybeNew(env->isolate, length).ToLocal(&buffer)) {
      refuse_allocation(env);
    }
    give(result, buffer);
    offer(data, buffer->Data());
  });
}

napi_status node_api_create_external_sharedarraybuffer(napi_env env, void* data, size_t length,
                                                       node_api_noenv_finalize callback, void* hint,
                                                       napi_value* result) {
  using Lender = std::pair<node_api_noenv_finalize, void*>;
  auto give_back = [](void* data, size_t, void* kept) {
    std::unique_ptr<Lender> lender(static_cast<Lender*>(kept));
    if (lender->first != nullptr) lender->first(data, lender->second);
  };
  return scripted(env, [&] {
    given(result);
    if (length > ArrayBuffer::kMaxByteLength) refuse_allocation(env);
    give(result, SharedArrayBuffer::New(env->isolate, SharedArrayBuffer::NewBackingStore(data, length, give_back,
                                                                                         new Lender(callback, hint))));
  });
}
