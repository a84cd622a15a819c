// Handle scopes, which V8 expects on the stack and add-ons hold by pointer.
#include "calls.h"

struct napi_handle_scope__ final : Scope {
  explicit napi_handle_scope__(Isolate* isolate) : scope(isolate) {}
  HandleScope scope;
};

struct napi_escapable_handle_scope__ final : Scope {
  explicit napi_escapable_handle_scope__(Isolate* isolate) : scope(isolate) {}
  EscapableHandleScope scope;
  bool has_escaped = false;
};

namespace {

template <typename Kind>
napi_status open_scope(napi_env env, Kind** result) {
  return plain(env, [&] {
    given(result);
    env->runtime.scopes.emplace_back(*result = new Kind(env->isolate));
  });
}

napi_status close_scope(napi_env env, Scope* scope) {
  return plain(env, [&] {
    auto& scopes = env->runtime.scopes;
    need(given(scope) == (scopes.empty() ? nullptr : scopes.back().get()), napi_handle_scope_mismatch);
    scopes.pop_back();
  });
}

}  // namespace

napi_status napi_open_handle_scope(napi_env env, napi_handle_scope* result) { return open_scope(env, result); }

napi_status napi_close_handle_scope(napi_env env, napi_handle_scope scope) { return close_scope(env, scope); }

napi_status napi_open_escapable_handle_scope(napi_env env, napi_escapable_handle_scope* result) {
  return open_scope(env, result);
}

napi_status napi_close_escapable_handle_scope(napi_env env, napi_escapable_handle_scope scope) {
  return close_scope(env, scope);
}

napi_status napi_escape_handle(napi_env env, napi_escapable_handle_scope scope, napi_value value, napi_value* result) {
  return plain(env, [&] {
    given(value), given(result);
    need(!given(scope)->has_escaped, napi_escape_called_twice);
    scope->has_escaped = true;
    give(result, scope->scope.Escape(local(value)));
  });
}
