// One property of an object, by its key, its name or its index.
#include "calls.h"

napi_status napi_set_property(napi_env env, napi_value object, napi_value name, napi_value value) {
  return scripted(env, [&] { sure(to_object(env, object)->Set(env->context(), local(name), local(value))); });
}

napi_status napi_get_property(napi_env env, napi_value object, napi_value name, napi_value* result) {
  return scripted(env, [&] { give(result, sure(to_object(env, object)->Get(env->context(), local(name)))); });
}

napi_status napi_has_property(napi_env env, napi_value object, napi_value name, bool* result) {
  return scripted(env, [&] { *given(result) = sure(to_object(env, object)->Has(env->context(), local(name))); });
}

napi_status napi_has_own_property(napi_env env, napi_value object, napi_value name, bool* result) {
  return scripted(env, [&] {
    given(result);
    Local<Object> holder = to_object(env, object);
    *result = sure(holder->HasOwnProperty(env->context(), checked<Name>(name, &Value::IsName, napi_name_expected)));
  });
}

napi_status napi_delete_property(napi_env env, napi_value object, napi_value name, bool* result) {
  return scripted(env, [&] { offer(result, sure(to_object(env, object)->Delete(env->context(), local(name)))); });
}

napi_status napi_set_named_property(napi_env env, napi_value object, const char* name, napi_value value) {
  return scripted(env, [&] { sure(to_object(env, object)->Set(env->context(), key(env, name), local(value))); });
}

napi_status napi_get_named_property(napi_env env, napi_value object, const char* name, napi_value* result) {
  return scripted(env, [&] { give(result, sure(to_object(env, object)->Get(env->context(), key(env, name)))); });
}

napi_status napi_has_named_property(napi_env env, napi_value object, const char* name, bool* result) {
  return scripted(env, [&] { *given(result) = sure(to_object(env, object)->Has(env->context(), key(env, name))); });
}

napi_status napi_set_element(napi_env env, napi_value object, uint32_t index, napi_value value) {
  return scripted(env, [&] { sure(to_object(env, object)->Set(env->context(), index, local(value))); });
}

napi_status napi_get_element(napi_env env, napi_value object, uint32_t index, napi_value* result) {
  return scripted(env, [&] { give(result, sure(to_object(env, object)->Get(env->context(), index))); });
}

napi_status napi_has_element(napi_env env, napi_value object, uint32_t index, bool* result) {
  return scripted(env, [&] { *given(result) = sure(to_object(env, object)->Has(env->context(), index)); });
}

napi_status napi_delete_element(napi_env env, napi_value object, uint32_t index, bool* result) {
  return scripted(env, [&] { offer(result, sure(to_object(env, object)->Delete(env->context(), index))); });
}
