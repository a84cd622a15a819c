// The types of values, their conversion and comparison, and the simplest of them.
#include "calls.h"

namespace {

napi_valuetype type_of(Local<Value> value) {
  if (value->IsNumber()) return napi_number;
  if (value->IsString()) return napi_string;
  if (value->IsFunction()) return napi_function;
  if (is_external(value)) return napi_external;
  if (value->IsUndefined()) return napi_undefined;
  if (value->IsNull()) return napi_null;
  if (value->IsBoolean()) return napi_boolean;
  if (value->IsBigInt()) return napi_bigint;
  return value->IsSymbol() ? napi_symbol : napi_object;
}

}  // namespace

napi_status napi_typeof(napi_env env, napi_value value, napi_valuetype* result) {
  return plain(env, [&] { *given(result) = type_of(local(value)); });
}

napi_status napi_get_undefined(napi_env env, napi_value* result) {
  return plain(env, [&] { give(result, Undefined(env->isolate)); });
}

napi_status napi_get_null(napi_env env, napi_value* result) {
  return plain(env, [&] { give(result, Null(env->isolate)); });
}

napi_status napi_get_global(napi_env env, napi_value* result) {
  return plain(env, [&] { give(result, env->context()->Global()); });
}

napi_status napi_get_boolean(napi_env env, bool value, napi_value* result) {
  return plain(env, [&] { give(result, Boolean::New(env->isolate, value)); });
}

napi_status napi_get_value_bool(napi_env env, napi_value value, bool* result) {
  return plain(env, [&] {
    given(result);
    *result = checked<Boolean>(value, &Value::IsBoolean, napi_boolean_expected)->Value();
  });
}

napi_status napi_create_symbol(napi_env env, napi_value description, napi_value* result) {
  return plain(env, [&] {
    Local<String> text;
    if (description != nullptr) text = checked<String>(description, &Value::IsString, napi_string_expected);
    give(result, Symbol::New(env->isolate, text));
  });
}

napi_status node_api_symbol_for(napi_env env, const char* description, size_t length, napi_value* result) {
  return plain(env, [&] { give(result, Symbol::For(env->isolate, utf8(env, description, length))); });
}

napi_status napi_create_date(napi_env env, double time, napi_value* result) {
  return scripted(env, [&] { give(result, sure(Date::New(env->context(), time))); });
}

napi_status napi_is_date(napi_env env, napi_value value, bool* result) {
  return test(env, value, &Value::IsDate, result);
}

napi_status napi_get_date_value(napi_env env, napi_value value, double* result) {
  return scripted(env, [&] { *given(result) = checked<Date>(value, &Value::IsDate, napi_date_expected)->ValueOf(); });
}

napi_status napi_coerce_to_bool(napi_env env, napi_value value, napi_value* result) {
  return scripted(env, [&] { give(result, local(value)->ToBoolean(env->isolate)); });
}

napi_status napi_coerce_to_number(napi_env env, napi_value value, napi_value* result) {
  return scripted(env, [&] { give(result, sure(local(value)->ToNumber(env->context()), napi_number_expected)); });
}

napi_status napi_coerce_to_string(napi_env env, napi_value value, napi_value* result) {
  return scripted(env, [&] { give(result, sure(local(value)->ToString(env->context()), napi_string_expected)); });
}

napi_status napi_coerce_to_object(napi_env env, napi_value value, napi_value* result) {
  return scripted(env, [&] { give(result, to_object(env, value)); });
}

napi_status napi_strict_equals(napi_env env, napi_value left, napi_value right, bool* result) {
  return scripted(env, [&] { *given(result) = local(left)->StrictEquals(local(right)); });
}

napi_status napi_instanceof(napi_env env, napi_value value, napi_value constructor, bool* result) {
  return scripted(env, [&] {
    given(value), *given(result) = false;
    Local<Object> type = to_object(env, constructor);
    if (!type->IsFunction()) {
      napi_throw_type_error(env, "ERR_NAPI_CONS_FUNCTION", "Constructor must be a function");
      throw napi_function_expected;
    }
    *result = sure(local(value)->InstanceOf(env->context(), type));
  });
}
