// Promises. A deferred is a reference to the resolver.
#include "calls.h"

namespace {

napi_status settle(napi_env env, napi_deferred deferred, napi_value value, decltype(&Promise::Resolver::Resolve) how) {
  return scripted(env, [&] {
    Local<Value> outcome = local(value);
    std::unique_ptr<napi_ref__> resolver(reinterpret_cast<napi_ref>(given(deferred)));
    sure((*resolver->get().As<Promise::Resolver>()->*how)(env->context(), outcome));
  });
}

}  // namespace

napi_status napi_create_promise(napi_env env, napi_deferred* deferred, napi_value* promise) {
  return scripted(env, [&] {
    given(deferred);
    Local<Promise::Resolver> resolver = sure(Promise::Resolver::New(env->context()));
    give(promise, resolver->GetPromise());
    *deferred = reinterpret_cast<napi_deferred>(new napi_ref__(env, resolver, 1));
  });
}

napi_status napi_resolve_deferred(napi_env env, napi_deferred deferred, napi_value value) {
  return settle(env, deferred, value, &Promise::Resolver::Resolve);
}

napi_status napi_reject_deferred(napi_env env, napi_deferred deferred, napi_value reason) {
  return settle(env, deferred, reason, &Promise::Resolver::Reject);
}

napi_status napi_is_promise(napi_env env, napi_value value, bool* result) {
  return test(env, value, &Value::IsPromise, result);
}
