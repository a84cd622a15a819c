// Numbers and BigInts.
#include <algorithm>
#include <climits>
#include <cmath>

#include "calls.h"

namespace {

Local<Number> number_for(napi_value value, void* result) {
  given(result);
  return checked<Number>(value, &Value::IsNumber, napi_number_expected);
}

Local<BigInt> big_int(napi_value value) { return checked<BigInt>(value, &Value::IsBigInt, napi_bigint_expected); }

// As `value | 0`, which V8 will not work out while it unwinds.
uint32_t low_bits(Local<Number> number) {
  double value = number->Value();
  return std::isfinite(value) ? static_cast<int64_t>(std::abs(value) < 0x1p62 ? value : std::fmod(value, 0x1p32)) : 0;
}

}  // namespace

napi_status napi_create_double(napi_env env, double value, napi_value* result) {
  return plain(env, [&] { give(result, Number::New(env->isolate, value)); });
}

napi_status napi_create_int32(napi_env env, int32_t value, napi_value* result) {
  return plain(env, [&] { give(result, Integer::New(env->isolate, value)); });
}

napi_status napi_create_uint32(napi_env env, uint32_t value, napi_value* result) {
  return plain(env, [&] { give(result, Integer::NewFromUnsigned(env->isolate, value)); });
}

napi_status napi_create_int64(napi_env env, int64_t value, napi_value* result) {
  return napi_create_double(env, static_cast<double>(value), result);
}

napi_status napi_get_value_double(napi_env env, napi_value value, double* result) {
  return plain(env, [&] { *result = number_for(value, result)->Value(); });
}

napi_status napi_get_value_int32(napi_env env, napi_value value, int32_t* result) {
  return plain(env, [&] { *result = low_bits(number_for(value, result)); });
}

napi_status napi_get_value_uint32(napi_env env, napi_value value, uint32_t* result) {
  return plain(env, [&] { *result = low_bits(number_for(value, result)); });
}

napi_status napi_get_value_int64(napi_env env, napi_value value, int64_t* result) {
  return plain(env, [&] {
    double number = number_for(value, result)->Value();
    *result = !std::isfinite(number) ? 0 : number >= 0x1p63 ? INT64_MAX : int64_t(std::max(number, -0x1p63));
  });
}

napi_status napi_create_bigint_int64(napi_env env, int64_t value, napi_value* result) {
  return plain(env, [&] { give(result, BigInt::New(env->isolate, value)); });
}

napi_status napi_create_bigint_uint64(napi_env env, uint64_t value, napi_value* result) {
  return plain(env, [&] { give(result, BigInt::NewFromUnsigned(env->isolate, value)); });
}

napi_status napi_create_bigint_words(napi_env env, int sign, size_t count, const uint64_t* words, napi_value* result) {
  return scripted(env, [&] {
    need(count <= INT_MAX);
    give(result, sure(BigInt::NewFromWords(env->context(), sign, count, given(words))));
  });
}

napi_status napi_get_value_bigint_int64(napi_env env, napi_value value, int64_t* result, bool* lossless) {
  return plain(env, [&] { *given(result) = big_int(value)->Int64Value(given(lossless)); });
}

napi_status napi_get_value_bigint_uint64(napi_env env, napi_value value, uint64_t* result, bool* lossless) {
  return plain(env, [&] { *given(result) = big_int(value)->Uint64Value(given(lossless)); });
}

napi_status napi_get_value_bigint_words(napi_env env, napi_value value, int* sign, size_t* count, uint64_t* words) {
  return plain(env, [&] {
    given(count);
    Local<BigInt> big = big_int(value);
    if (sign != nullptr || words != nullptr) {
      int room = std::min<size_t>(*count, INT_MAX);
      big->ToWordsArray(given(sign), &room, given(words));
    }
    *count = big->WordCount();
  });
}
