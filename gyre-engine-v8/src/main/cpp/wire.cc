// Values on their way from Java, as Wire.java writes them. Reading them runs no JavaScript.
#include <cstring>

#include "world.h"

namespace gyre {
namespace {

template <typename T>
T read(const char*& at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  at += sizeof value;
  return value;
}

// Bytes are padded to a multiple of four.
const char* skip(const char*& at, size_t bytes) {
  const char* start = at;
  at += (bytes + 3) & ~size_t{3};
  return start;
}

MaybeLocal<Value> too_large(Isolate* isolate, const char* message) {
  isolate->ThrowException(Exception::RangeError(name(isolate, message)));
  return {};
}

MaybeLocal<Value> read_text(Isolate* isolate, Tag tag, const char*& at, NewStringType type) {
  int length = read<int32_t>(at);
  Local<String> text;
  bool made = (tag == kLatin1
                   ? String::NewFromOneByte(isolate, reinterpret_cast<const uint8_t*>(skip(at, length)), type, length)
                   : String::NewFromTwoByte(isolate, reinterpret_cast<const uint16_t*>(skip(at, size_t{2} * length)),
                                            type, length))
                  .ToLocal(&text);
  return made ? text : too_large(isolate, "Invalid string length");
}

MaybeLocal<Value> read_bytes(Isolate* isolate, const char*& at) {
  int length = read<int32_t>(at);
  Local<ArrayBuffer> buffer;
  if (!ArrayBuffer::MaybeNew(isolate, length, BackingStoreInitializationMode::kUninitialized).ToLocal(&buffer)) {
    return too_large(isolate, "Array buffer allocation failed");
  }
  if (length > 0) std::memcpy(buffer->Data(), skip(at, length), length);
  return buffer;
}

MaybeLocal<Value> read_big_int(Isolate* isolate, const char*& at) {
  int is_negative = read<int32_t>(at);
  std::vector<uint64_t> words(read<int32_t>(at));
  for (uint64_t& word : words) word = read<uint64_t>(at);
  return BigInt::NewFromWords(isolate->GetCurrentContext(), is_negative, words.size(), words.data())
      .FromMaybe(Local<BigInt>());
}

MaybeLocal<Value> read_array(World& world, const char*& at) {
  LocalVector<Value> elements(world.isolate, read<int32_t>(at));
  for (Local<Value>& element : elements) {
    if (!read_value(world, at).ToLocal(&element)) return {};
  }
  return Array::New(world.isolate, elements.data(), elements.size());
}

MaybeLocal<Value> read_members(World& world, const char*& at, Local<Object> object) {
  Local<Context> context = world.context();
  for (int left = read<int32_t>(at); left > 0; left--) {
    Local<Value> key, value;
    Tag key_tag = read<Tag>(at);
    if (!read_text(world.isolate, key_tag, at, NewStringType::kInternalized).ToLocal(&key) ||
        !read_value(world, at).ToLocal(&value) ||
        object->CreateDataProperty(context, key.As<Name>(), value).IsNothing()) {
      return {};
    }
  }
  return object;
}

MaybeLocal<Value> read_error(World& world, const char*& at) {
  // In the order of NodeError.Type.
  constexpr decltype(&Exception::Error) kTypes[] = {Exception::Error, Exception::TypeError, Exception::RangeError,
                                                    Exception::SyntaxError};
  auto make = kTypes[read<int32_t>(at)];
  Local<Value> message;
  if (!read_value(world, at).ToLocal(&message)) return {};
  Local<Value> error = make(message.As<String>(), {});
  return error.IsEmpty() || !error->IsObject() ? MaybeLocal<Value>() : read_members(world, at, error.As<Object>());
}

MaybeLocal<Value> read_function(World& world, int32_t id) {
  Local<Function> function;
  if (!Function::New(world.context(), call_java, Integer::New(world.isolate, id), 0, ConstructorBehavior::kThrow)
           .ToLocal(&function)) {
    return {};
  }
  return lend(world, id, function);
}

Local<Value> read_memory(Isolate* isolate, Memory& memory) {
  if (memory->IsShared()) return SharedArrayBuffer::New(isolate, memory);
  return ArrayBuffer::New(isolate, std::move(memory));
}

}  // namespace

MaybeLocal<Value> read_value(World& world, const char*& at) {
  Isolate* isolate = world.isolate;
  switch (Tag tag = read<Tag>(at)) {
    case kNull:
      return Null(isolate);
    case kFalse:
    case kTrue:
      return Boolean::New(isolate, tag == kTrue);
    case kInt:
      return Integer::New(isolate, read<int32_t>(at));
    case kDouble:
      return Number::New(isolate, read<double>(at));
    case kLatin1:
    case kUtf16:
      return read_text(isolate, tag, at, NewStringType::kNormal);
    case kBigInt:
      return read_big_int(isolate, at);
    case kHandle: {
      intptr_t id = read<int32_t>(at);
      return lend(world, id, External::New(isolate, reinterpret_cast<void*>(id)));
    }
    case kFunction:
      return read_function(world, read<int32_t>(at));
    case kArray:
      return read_array(world, at);
    case kObject:
      return read_members(world, at, Object::New(isolate));
    case kBytes:
      return read_bytes(isolate, at);
    case kError:
      return read_error(world, at);
    case kKept:
      return Local<Value>::New(isolate, value_of(world, read<int32_t>(at)));
    case kMemory:
      return read_memory(isolate, *read<Memory*>(at));
    default:
      return Undefined(isolate);
  }
}

}  // namespace gyre
