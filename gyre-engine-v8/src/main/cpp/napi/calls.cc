#include "calls.h"

namespace gyre::napi {
namespace {

constexpr int kFirstVersionThatCannotRunScript = 10;

// Many add-ons abort when a call fails with no exception to pass on. So one stands in for the program's end.
napi_status refuse_script(napi_env env) {
  if (env->runtime.stage != Stage::kRunning && env->version >= kFirstVersionThatCannotRunScript) {
    return napi_cannot_run_js;
  }
  env->exception.Reset(env->isolate, Object::New(env->isolate));
  return napi_pending_exception;
}

}  // namespace

napi_status plain(napi_env env, Body body) {
  if (env == nullptr) return napi_invalid_arg;
  if (env->runtime.stage == Stage::kGone) return env->last_error.error_code = napi_cannot_run_js;
  try {
    body();
    return env->last_error.error_code = napi_ok;
  } catch (napi_status failure) {
    return env->last_error.error_code = failure;
  }
}

napi_status scripted(napi_env env, Body body) {
  napi_status status = napi_ok;
  napi_status refusal = plain(env, [&] {
    need(env->exception.IsEmpty(), napi_pending_exception);
    if (!env->runtime.can_run_script()) throw refuse_script(env);
    TryCatch caught(env->isolate);
    status = plain(env, body);
    if (caught.HasTerminated()) {
      status = refuse_script(env);
    } else if (caught.HasCaught()) {
      env->exception.Reset(env->isolate, caught.Exception());
      if (status == napi_ok || status == napi_generic_failure) status = napi_pending_exception;
    }
  });
  return refusal != napi_ok ? refusal : env->last_error.error_code = status;
}

Local<Value> call_addon(napi_env env, Body body) {
  Runtime& runtime = env->runtime;
  size_t outer_scopes = runtime.scopes.size();
  env->last_error.error_code = napi_ok;
  body();
  while (runtime.scopes.size() > outer_scopes) runtime.scopes.pop_back();
  if (env->exception.IsEmpty()) return {};
  Local<Value> exception = env->exception.Get(env->isolate);
  env->exception.Reset();
  return runtime.can_run_script() ? exception : Local<Value>();
}

void call_addon_and_rethrow(napi_env env, Body body) {
  Local<Value> exception = call_addon(env, body);
  if (!exception.IsEmpty()) env->isolate->ThrowException(exception);
}

}  // namespace gyre::napi
