// Between V8's strings and bytes, with no Java string on the way.
#include <algorithm>
#include <span>

#include "world.h"

namespace gyre {
namespace {

// The part of a buffer or view from `start`, of at most `length` bytes.
std::span<char> window(Local<Value> value, Local<Value> start, Local<Value> length) {
  std::span<char> whole;
  if (value->IsArrayBufferView()) {
    Local<ArrayBufferView> view = value.As<ArrayBufferView>();
    whole = {static_cast<char*>(view->Buffer()->Data()) + view->ByteOffset(), view->ByteLength()};
  } else if (value->IsArrayBuffer()) {
    whole = {static_cast<char*>(value.As<ArrayBuffer>()->Data()), value.As<ArrayBuffer>()->ByteLength()};
  } else if (value->IsSharedArrayBuffer()) {
    whole = {static_cast<char*>(value.As<SharedArrayBuffer>()->Data()), value.As<SharedArrayBuffer>()->ByteLength()};
  }
  auto within = [](Local<Value> number, size_t most) {
    double wanted = number->IsNumber() ? number.As<Number>()->Value() : 0;
    return wanted > 0 ? static_cast<size_t>(std::min<double>(wanted, most)) : 0;
  };
  whole = whole.subspan(within(start, whole.size()));
  return whole.first(within(length, whole.size()));
}

bool is_text(const Call& call) {
  if (!call[0]->IsString()) {
    call.GetIsolate()->ThrowException(Exception::TypeError(name(call.GetIsolate(), "argument must be a string")));
  }
  return call[0]->IsString();
}

void utf8_length(const Call& call) {
  if (is_text(call)) call.GetReturnValue().Set(double(call[0].As<String>()->Utf8LengthV2(call.GetIsolate())));
}

void write_utf8(const Call& call) {
  std::span<char> room = window(call[1], call[2], call[3]);
  if (!is_text(call)) return;
  size_t written = room.empty() ? 0
                                : call[0].As<String>()->WriteUtf8V2(call.GetIsolate(), room.data(), room.size(),
                                                                    String::WriteFlags::kReplaceInvalidUtf8);
  call.GetReturnValue().Set(double(written));
}

template <bool kIsUtf8>
void decode(const Call& call) {
  std::span<char> bytes = window(call[0], call[1], call[2]);
  Isolate* isolate = call.GetIsolate();
  int length = std::min<size_t>(bytes.size(), String::kMaxLength);
  give(call, kIsUtf8 ? String::NewFromUtf8(isolate, bytes.data(), NewStringType::kNormal, length)
                     : String::NewFromOneByte(isolate, reinterpret_cast<uint8_t*>(bytes.data()), NewStringType::kNormal,
                                              length));
}

}  // namespace

void define_text(Local<Object> natives) {
  define(natives, "utf8Length", utf8_length);
  define(natives, "writeUtf8", write_utf8);
  define(natives, "readUtf8", decode<true>);
  define(natives, "readLatin1", decode<false>);
}

}  // namespace gyre
