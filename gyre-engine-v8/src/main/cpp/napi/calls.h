// What every call in either direction goes through. A failed check throws its status as far as `plain`.
#pragma once

#include <bit>

#include "runtime.h"

namespace gyre::napi {

// A lambda, lent without a copy.
class Body {
 public:
  template <typename Lambda>
  Body(const Lambda& lambda)
      : lambda_(&lambda), call_([](const void* lambda) { (*static_cast<const Lambda*>(lambda))(); }) {}
  void operator()() const { call_(lambda_); }

 private:
  const void* lambda_;
  void (*call_)(const void*);
};

// For a function that runs no script, and so works while an exception is pending.
napi_status plain(napi_env env, Body body);

// For one that may run a script. What that throws is left pending.
napi_status scripted(napi_env env, Body body);

// Runs an add-on's code, and gives the exception that it left, if any.
Local<Value> call_addon(napi_env env, Body body);

// The same, and throws that exception to the caller.
void call_addon_and_rethrow(napi_env env, Body body);

inline void need(bool condition, napi_status otherwise = napi_invalid_arg) {
  if (!condition) throw otherwise;
}

template <typename T>
T* given(T* pointer) {
  need(pointer != nullptr);
  return pointer;
}

template <typename T>
Local<T> sure(MaybeLocal<T> maybe, napi_status otherwise = napi_generic_failure) {
  need(!maybe.IsEmpty(), otherwise);
  return maybe.ToLocalChecked();
}

template <typename T>
T sure(Maybe<T> maybe) {
  need(maybe.IsJust(), napi_generic_failure);
  return maybe.FromJust();
}

inline Local<Value> local(napi_value value) { return std::bit_cast<Local<Value>>(given(value)); }

inline napi_value handle(Local<Value> value) { return std::bit_cast<napi_value>(value); }

template <typename T>
Local<T> checked(napi_value value, bool (Value::*is)() const, napi_status otherwise = napi_invalid_arg) {
  need((*local(value)->*is)(), otherwise);
  return local(value).As<T>();
}

inline Local<Object> to_object(napi_env env, napi_value value) {
  return sure(local(value)->ToObject(env->context()), napi_object_expected);
}

inline void give(napi_value* result, Local<Value> value) { *given(result) = handle(value); }

// For a result that the caller need not want.
template <typename T, typename U>
void offer(T* result, U value) {
  if (result != nullptr) *result = value;
}

inline napi_status test(napi_env env, napi_value value, bool (Value::*is)() const, bool* result) {
  return plain(env, [&] { *given(result) = (*local(value)->*is)(); });
}

// Java holds addresses as numbers.
template <typename T>
T at_address(Local<Value> number) {
  return reinterpret_cast<T>(static_cast<intptr_t>(number.As<Number>()->Value()));
}

// strings.cc
Local<String> utf8(napi_env env, const char* text, size_t length = NAPI_AUTO_LENGTH,
                   NewStringType type = NewStringType::kNormal);

inline Local<String> key(napi_env env, const char* text) {
  return utf8(env, given(text), NAPI_AUTO_LENGTH, NewStringType::kInternalized);
}

}  // namespace gyre::napi
