// An add-on's own data in a value: wraps, externals and type tags.
#include <optional>

#include "calls.h"

namespace {

// The layer's own externals hold the ids of Java objects, from zero up. So an add-on's holds a negated address.
struct ExternalValue final : napi_ref__ {
  ExternalValue(napi_env env, Finalizer finalizer)
      : napi_ref__(env, External::New(env->isolate, negated(this)), 0, finalizer), data(finalizer.data) {
    ends_with_value = true;
  }

  static void* negated(void* address) { return reinterpret_cast<void*>(-reinterpret_cast<intptr_t>(address)); }
  static ExternalValue& of(Local<Value> value) {
    need(is_external(value));
    return *static_cast<ExternalValue*>(negated(value.As<External>()->Value()));
  }

  void* data;
  std::optional<napi_type_tag> tag;
};

Local<Private> wrap_key(napi_env env) { return env->runtime.wrap_key.Get(env->isolate); }

napi_ref find_wrap(napi_env env, napi_value object) {
  Local<Value> found = sure(checked<Object>(object, &Value::IsObject)->GetPrivate(env->context(), wrap_key(env)));
  return found->IsExternal() ? static_cast<napi_ref>(found.As<External>()->Value()) : nullptr;
}

std::optional<napi_type_tag> find_tag(napi_env env, Local<Object> object) {
  if (is_external(object)) return ExternalValue::of(object).tag;
  Local<Value> found = sure(object->GetPrivate(env->context(), env->runtime.tag_key.Get(env->isolate)));
  if (!found->IsBigInt()) return {};
  int sign, count = 2;
  uint64_t words[2] = {};
  found.As<BigInt>()->ToWordsArray(&sign, &count, words);
  return napi_type_tag{words[0], words[1]};
}

}  // namespace

bool gyre::napi::is_external(Local<Value> value) {
  return value->IsExternal() && reinterpret_cast<intptr_t>(value.As<External>()->Value()) < 0;
}

napi_status napi_create_external(napi_env env, void* data, napi_finalize callback, void* hint, napi_value* result) {
  return scripted(env, [&] {
    given(result);
    give(result, (new ExternalValue(env, {env, callback, data, hint}))->get());
  });
}

napi_status napi_get_value_external(napi_env env, napi_value value, void** result) {
  return plain(env, [&] { *given(result) = ExternalValue::of(local(value)).data; });
}

napi_status napi_wrap(napi_env env, napi_value object, void* data, napi_finalize callback, void* hint,
                      napi_ref* result) {
  return scripted(env, [&] {
    need(find_wrap(env, object) == nullptr && (result == nullptr || callback != nullptr));
    napi_ref wrap = watch(env, local(object), {env, callback, data, hint}, result);
    wrap->is_wrap = true;
    sure(local(object).As<Object>()->SetPrivate(env->context(), wrap_key(env), External::New(env->isolate, wrap)));
  });
}

napi_status napi_unwrap(napi_env env, napi_value object, void** result) {
  return scripted(env, [&] { *given(result) = given(find_wrap(env, object))->finalizer.data; });
}

napi_status napi_remove_wrap(napi_env env, napi_value object, void** result) {
  return scripted(env, [&] {
    napi_ref wrap = given(find_wrap(env, object));
    sure(local(object).As<Object>()->DeletePrivate(env->context(), wrap_key(env)));
    offer(result, wrap->finalizer.data);
    wrap->finalizer = {};
    wrap->is_wrap = false;
    if (wrap->ends_with_value) delete wrap;
  });
}

napi_status napi_type_tag_object(napi_env env, napi_value value, const napi_type_tag* tag) {
  return scripted(env, [&] {
    Local<Object> object = to_object(env, value);
    need(tag != nullptr && !find_tag(env, object));
    if (is_external(object)) {
      ExternalValue::of(object).tag = *tag;
      return;
    }
    uint64_t words[] = {tag->lower, tag->upper};
    Local<BigInt> number = sure(BigInt::NewFromWords(env->context(), 0, std::size(words), words));
    sure(object->SetPrivate(env->context(), env->runtime.tag_key.Get(env->isolate), number));
  });
}

napi_status napi_check_object_type_tag(napi_env env, napi_value value, const napi_type_tag* tag, bool* result) {
  return scripted(env, [&] {
    given(tag);
    std::optional<napi_type_tag> found = find_tag(env, to_object(env, value));
    *given(result) = found && found->lower == tag->lower && found->upper == tag->upper;
  });
}
