// Values on their way to Java.
#include <algorithm>
#include <bit>

#include "world.h"

namespace gyre {
namespace {

template <typename Buffer>
Slot bytes(Local<Buffer> buffer, size_t offset, size_t length, bool may_shrink) {
  return {may_shrink ? kResizableBytes : kBytes, 0, reinterpret_cast<int64_t>(buffer->Data()) + int64_t(offset),
          int64_t(length)};
}

Slot of_object(Local<Value> value) {
  if (value->IsArrayBufferView()) {
    Local<ArrayBufferView> view = value.As<ArrayBufferView>();
    Local<ArrayBuffer> buffer = view->Buffer();
    bool may_shrink = buffer->IsResizableByUserJavaScript() && !buffer->IsSharedArrayBuffer();
    return bytes(buffer, view->ByteOffset(), view->ByteLength(), may_shrink);
  }
  if (value->IsFunction()) return {kFunction, 0, 0, 0};
  if (value->IsArray()) return {kArray, 0, 0, 0};
  if (value->IsArrayBuffer()) {
    Local<ArrayBuffer> buffer = value.As<ArrayBuffer>();
    return bytes(buffer, 0, buffer->ByteLength(), buffer->IsResizableByUserJavaScript());
  }
  if (value->IsSharedArrayBuffer()) {
    Local<SharedArrayBuffer> buffer = value.As<SharedArrayBuffer>();
    return bytes(buffer, 0, buffer->GetBackingStore()->ByteLength(), false);
  }
  if (value->IsBigInt()) {
    return {kBigInt, 0, value.As<BigInt>()->Int64Value(), value.As<BigInt>()->WordCount()};
  }
  return {kObject, 0, 0, 0};
}

Slot of_text(Isolate* isolate, Local<Value> value) {
  String::ValueView text(isolate, value.As<String>());
  const void* data = text.is_one_byte() ? static_cast<const void*>(text.data8()) : text.data16();
  return {text.is_one_byte() ? kLatin1 : kUtf16, 0, reinterpret_cast<int64_t>(data), text.length()};
}

Slot of_value(World& world, Local<Value> value, bool keeps) {
  if (value->IsString()) return of_text(world.isolate, value);
  if (value->IsUndefined()) return {kUndefined, 0, 0, 0};
  if (value->IsNull()) return {kNull, 0, 0, 0};
  if (value->IsInt32()) return {kInt, 0, value.As<Int32>()->Value(), 0};
  if (value->IsTrue()) return {kTrue, 0, 0, 0};
  if (value->IsFalse()) return {kFalse, 0, 0, 0};
  if (value->IsExternal()) {
    // Below zero it is an add-on's, and to Java an object like any other.
    if (auto id = reinterpret_cast<int64_t>(value.As<External>()->Value()); id >= 0) return {kHandle, 0, id, 0};
  }
  if (value->IsNumber()) return {kDouble, 0, std::bit_cast<int64_t>(value.As<Number>()->Value()), 0};
  Slot slot = of_object(value);
  if (keeps) {
    slot.ref = keep(world, value);
  } else {
    world.program->locals.push_back(value);
    slot.ref = -static_cast<int32_t>(world.program->locals.size());
  }
  return slot;
}

}  // namespace

void describe(World& world, Local<Value>* values, int count, bool keeps) {
  for (int i = 0; i < count; i++) world.slots[i] = of_value(world, values[i], keeps);
  // Flattening a later string, or giving a buffer its memory, may have moved an earlier string.
  for (int i = 0; i < count - 1; i++) {
    if (values[i]->IsString()) world.slots[i] = of_text(world.isolate, values[i]);
  }
}

// Describes as many as fit, and returns the array's length, or -1 if a getter threw.
int64_t describe_elements(World& world, int32_t ref, uint32_t from) {
  Local<Array> array = value_of(world, ref).As<Array>();
  uint32_t length = array->Length();
  int count = std::min<uint32_t>(kSlotCount, length - std::min(from, length));
  Local<Value> values[kSlotCount];
  TryCatch caught(world.isolate);
  for (int i = 0; i < count; i++) {
    if (!array->Get(world.context(), from + i).ToLocal(&values[i])) return -1;
  }
  describe(world, values, count, ref > 0);
  return length;
}

}  // namespace gyre
