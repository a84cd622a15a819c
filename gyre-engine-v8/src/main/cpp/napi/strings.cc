// Strings in the three encodings.
#include <algorithm>
#include <climits>

#include "calls.h"

namespace {

using StringMaker = Local<String> (*)(napi_env, const void*, size_t, NewStringType);

// V8 too takes -1 for a text that ends with a zero.
int length_for_v8(const void* text, size_t length) {
  need((text != nullptr || length == 0) && (length == NAPI_AUTO_LENGTH || length <= INT_MAX));
  return static_cast<int>(length);
}

Local<String> from_utf8(napi_env env, const void* text, size_t length, NewStringType type) {
  return sure(String::NewFromUtf8(env->isolate, static_cast<const char*>(text), type, length_for_v8(text, length)));
}

Local<String> from_latin1(napi_env env, const void* text, size_t length, NewStringType type) {
  return sure(
      String::NewFromOneByte(env->isolate, static_cast<const uint8_t*>(text), type, length_for_v8(text, length)));
}

Local<String> from_utf16(napi_env env, const void* text, size_t length, NewStringType type) {
  return sure(
      String::NewFromTwoByte(env->isolate, static_cast<const uint16_t*>(text), type, length_for_v8(text, length)));
}

napi_status create_string(napi_env env, StringMaker make, const void* text, size_t length, napi_value* result,
                          NewStringType type = NewStringType::kNormal) {
  return plain(env, [&] { give(result, make(env, text, length, type)); });
}

// Node-API lets the text be copied, and then has it finalized at once.
napi_status create_external_string(StringMaker make, size_t length, Finalizer owner, napi_value* result, bool* copied) {
  napi_status status = create_string(owner.env, make, owner.data, length, result);
  if (status == napi_ok) {
    offer(copied, true);
    if (owner.callback != nullptr) owner.callback(owner.env, owner.data, owner.hint);
  }
  return status;
}

// With no buffer, gives the length. Otherwise fills it, ends it with a zero, and gives what was written.
template <typename Unit, typename Measure, typename Write>
napi_status read_string(napi_env env, napi_value value, Unit* buffer, size_t size, size_t* result, Measure measure,
                        Write write) {
  return plain(env, [&] {
    Local<String> text = checked<String>(value, &Value::IsString, napi_string_expected);
    if (buffer == nullptr) {
      *given(result) = measure(text);
      return;
    }
    size_t written = size <= 1 ? 0 : write(text, size - 1);
    if (size > 0) buffer[written] = 0;
    offer(result, written);
  });
}

size_t count_units(Local<String> text) { return text->Length(); }

}  // namespace

Local<String> gyre::napi::utf8(napi_env env, const char* text, size_t length, NewStringType type) {
  return from_utf8(env, text, length, type);
}

napi_status napi_create_string_utf8(napi_env env, const char* text, size_t length, napi_value* result) {
  return create_string(env, from_utf8, text, length, result);
}

napi_status napi_create_string_latin1(napi_env env, const char* text, size_t length, napi_value* result) {
  return create_string(env, from_latin1, text, length, result);
}

napi_status napi_create_string_utf16(napi_env env, const char16_t* text, size_t length, napi_value* result) {
  return create_string(env, from_utf16, text, length, result);
}

napi_status node_api_create_property_key_utf8(napi_env env, const char* text, size_t length, napi_value* result) {
  return create_string(env, from_utf8, text, length, result, NewStringType::kInternalized);
}

napi_status node_api_create_property_key_latin1(napi_env env, const char* text, size_t length, napi_value* result) {
  return create_string(env, from_latin1, text, length, result, NewStringType::kInternalized);
}

napi_status node_api_create_property_key_utf16(napi_env env, const char16_t* text, size_t length, napi_value* result) {
  return create_string(env, from_utf16, text, length, result, NewStringType::kInternalized);
}

napi_status node_api_create_external_string_latin1(napi_env env, char* text, size_t length, napi_finalize callback,
                                                   void* hint, napi_value* result, bool* copied) {
  return create_external_string(from_latin1, length, {env, callback, text, hint}, result, copied);
}

napi_status node_api_create_external_string_utf16(napi_env env, char16_t* text, size_t length, napi_finalize callback,
                                                  void* hint, napi_value* result, bool* copied) {
  return create_external_string(from_utf16, length, {env, callback, text, hint}, result, copied);
}

napi_status napi_get_value_string_utf8(napi_env env, napi_value value, char* buffer, size_t size, size_t* result) {
  auto measure = [&](Local<String> text) { return text->Utf8LengthV2(env->isolate); };
  return read_string(env, value, buffer, size, result, measure, [&](Local<String> text, size_t room) {
    return text->WriteUtf8V2(env->isolate, buffer, room, String::WriteFlags::kReplaceInvalidUtf8);
  });
}

napi_status napi_get_value_string_latin1(napi_env env, napi_value value, char* buffer, size_t size, size_t* result) {
  return read_string(env, value, buffer, size, result, count_units, [&](Local<String> text, size_t room) {
    size_t length = std::min(room, count_units(text));
    text->WriteOneByteV2(env->isolate, 0, length, reinterpret_cast<uint8_t*>(buffer));
    return length;
  });
}

napi_status napi_get_value_string_utf16(napi_env env, napi_value value, char16_t* buffer, size_t size, size_t* result) {
  return read_string(env, value, buffer, size, result, count_units, [&](Local<String> text, size_t room) {
    size_t length = std::min(room, count_units(text));
    text->WriteV2(env->isolate, 0, length, reinterpret_cast<uint16_t*>(buffer));
    return length;
  });
}
