// Objects and arrays as wholes.
#include <climits>

#include "calls.h"

namespace {

napi_status restrict_object(napi_env env, napi_value object, IntegrityLevel level) {
  return scripted(env, [&] { sure(to_object(env, object)->SetIntegrityLevel(env->context(), level)); });
}

}  // namespace

napi_status napi_create_object(napi_env env, napi_value* result) {
  return plain(env, [&] { give(result, Object::New(env->isolate)); });
}

napi_status node_api_create_object_with_properties(napi_env env, napi_value prototype, napi_value* names,
                                                   napi_value* values, size_t count, napi_value* result) {
  return plain(env, [&] {
    Local<Value> parent = prototype == nullptr ? Null(env->isolate).As<Value>() : local(prototype);
    need(parent->IsNull() || parent->IsObject(), napi_object_expected);
    LocalVector<Name> keys(env->isolate);
    LocalVector<Value> members(env->isolate);
    for (size_t i = 0; i < count; i++) {
      keys.push_back(checked<Name>(given(names)[i], &Value::IsName, napi_name_expected));
      members.push_back(local(given(values)[i]));
    }
    give(result, Object::New(env->isolate, parent, keys.data(), members.data(), count));
  });
}

napi_status napi_create_array(napi_env env, napi_value* result) {
  return napi_create_array_with_length(env, 0, result);
}

napi_status napi_create_array_with_length(napi_env env, size_t length, napi_value* result) {
  return plain(env, [&] { give(result, Array::New(env->isolate, length > INT_MAX ? 0 : length)); });
}

napi_status napi_is_array(napi_env env, napi_value value, bool* result) {
  return test(env, value, &Value::IsArray, result);
}

napi_status napi_get_array_length(napi_env env, napi_value value, uint32_t* result) {
  return scripted(env, [&] { *given(result) = checked<Array>(value, &Value::IsArray, napi_array_expected)->Length(); });
}

napi_status napi_get_prototype(napi_env env, napi_value object, napi_value* result) {
  return scripted(env, [&] { give(result, to_object(env, object)->GetPrototypeV2()); });
}

napi_status node_api_set_prototype(napi_env env, napi_value object, napi_value prototype) {
  return scripted(env, [&] { sure(to_object(env, object)->SetPrototypeV2(env->context(), local(prototype))); });
}

napi_status napi_object_freeze(napi_env env, napi_value object) {
  return restrict_object(env, object, IntegrityLevel::kFrozen);
}

napi_status napi_object_seal(napi_env env, napi_value object) {
  return restrict_object(env, object, IntegrityLevel::kSealed);
}

napi_status napi_get_all_property_names(napi_env env, napi_value object, napi_key_collection_mode mode,
                                        napi_key_filter filter, napi_key_conversion conversion, napi_value* result) {
  static_assert(int{napi_key_writable} == ONLY_WRITABLE && int{napi_key_enumerable} == ONLY_ENUMERABLE &&
                int{napi_key_configurable} == ONLY_CONFIGURABLE && int{napi_key_skip_strings} == SKIP_STRINGS &&
                int{napi_key_skip_symbols} == SKIP_SYMBOLS);
  return scripted(env, [&] {
    auto reach = mode == napi_key_own_only ? KeyCollectionMode::kOwnOnly : KeyCollectionMode::kIncludePrototypes;
    auto numbers =
        conversion == napi_key_keep_numbers ? KeyConversionMode::kKeepNumbers : KeyConversionMode::kConvertToString;
    give(result, sure(to_object(env, object)
                          ->GetPropertyNames(env->context(), reach, PropertyFilter(filter),
                                             IndexFilter::kIncludeIndices, numbers)));
  });
}

napi_status napi_get_property_names(napi_env env, napi_value object, napi_value* result) {
  return napi_get_all_property_names(env, object, napi_key_include_prototypes,
                                     napi_key_filter(napi_key_enumerable | napi_key_skip_symbols),
                                     napi_key_numbers_to_strings, result);
}
