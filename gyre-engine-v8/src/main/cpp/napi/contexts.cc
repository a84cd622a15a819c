// The asynchronous context that a callback runs in. Nothing drains here: an add-on's code always runs inside a
// callback of the loop, which drains afterwards.
#include "calls.h"

napi_async_context__::napi_async_context__(napi_env env, napi_value given_resource, napi_value name) : env(env) {
  given(name);
  Local<Value> object = given_resource == nullptr ? Object::New(env->isolate).As<Value>() : local(given_resource);
  resource = std::make_unique<napi_ref__>(env, object, 1);
  task = std::make_unique<napi_ref__>(env, env->runtime.call_hook(env, kBeginTask, {local(name), object}), 1);
}

napi_async_context__::~napi_async_context__() {
  if (!env->runtime.can_run_script()) return;
  HandleScope scope(env->isolate);
  env->runtime.call_hook(env, kEndTask, {task->get()});
}

Local<Value> napi_async_context__::enter() {
  if (!env->runtime.can_run_script()) return Undefined(env->isolate);
  Local<Value> object = resource->value.IsEmpty() ? Object::New(env->isolate).As<Value>() : resource->get();
  return env->runtime.call_hook(env, kEnterTask, {task->get(), object});
}

napi_status napi_async_init(napi_env env, napi_value resource, napi_value name, napi_async_context* result) {
  return plain(env, [&] {
    given(result);
    *result = new napi_async_context__(env, resource, name);
    // The add-on may well destroy the context in the resource's finalizer.
    if (resource != nullptr) (*result)->resource->weaken();
  });
}

napi_status napi_async_destroy(napi_env env, napi_async_context context) {
  return plain(env, [&] { delete given(context); });
}

napi_status napi_make_callback(napi_env env, napi_async_context context, napi_value receiver, napi_value function,
                               size_t count, const napi_value* arguments, napi_value* result) {
  return scripted(env, [&] {
    Local<Object> self = to_object(env, receiver);
    Local<Value> leave = context == nullptr ? Undefined(env->isolate).As<Value>() : context->enter();
    napi_status status = napi_call_function(env, handle(self), function, count, arguments, result);
    call_quietly(env, leave);
    need(status == napi_ok, status);
  });
}

// A callback scope is a reference to the function that leaves it.
napi_status napi_open_callback_scope(napi_env env, napi_value, napi_async_context context,
                                     napi_callback_scope* result) {
  return plain(env, [&] {
    given(result);
    Local<Value> leave = context == nullptr ? Undefined(env->isolate).As<Value>() : context->enter();
    *result = reinterpret_cast<napi_callback_scope>(new napi_ref__(env, leave, 1));
    env->runtime.open_callback_scopes++;
  });
}

napi_status napi_close_callback_scope(napi_env env, napi_callback_scope scope) {
  return plain(env, [&] {
    given(scope);
    need(env->runtime.open_callback_scopes > 0, napi_callback_scope_mismatch);
    env->runtime.open_callback_scopes--;
    std::unique_ptr<napi_ref__> leave(reinterpret_cast<napi_ref>(scope));
    call_quietly(env, leave->get());
  });
}
