// Typed arrays, DataViews and Node's Buffers.
#include <cstring>

#include "calls.h"

namespace {

template <typename View>
Local<Value> new_view(Local<Value> buffer, size_t offset, size_t length) {
  if (buffer->IsSharedArrayBuffer()) return View::New(buffer.As<SharedArrayBuffer>(), offset, length);
  return View::New(buffer.As<ArrayBuffer>(), offset, length);
}

struct ViewType {
  const char* name;
  size_t element_bytes;
  bool (Value::*is)() const;
  Local<Value> (*make)(Local<Value>, size_t, size_t);
};

// In the order of napi_typedarray_type.
constexpr ViewType kViewTypes[] = {
    {"Int8Array", 1, &Value::IsInt8Array, new_view<Int8Array>},
    {"Uint8Array", 1, &Value::IsUint8Array, new_view<Uint8Array>},
    {"Uint8ClampedArray", 1, &Value::IsUint8ClampedArray, new_view<Uint8ClampedArray>},
    {"Int16Array", 2, &Value::IsInt16Array, new_view<Int16Array>},
    {"Uint16Array", 2, &Value::IsUint16Array, new_view<Uint16Array>},
    {"Int32Array", 4, &Value::IsInt32Array, new_view<Int32Array>},
    {"Uint32Array", 4, &Value::IsUint32Array, new_view<Uint32Array>},
    {"Float32Array", 4, &Value::IsFloat32Array, new_view<Float32Array>},
    {"Float64Array", 8, &Value::IsFloat64Array, new_view<Float64Array>},
    {"BigInt64Array", 8, &Value::IsBigInt64Array, new_view<BigInt64Array>},
    {"BigUint64Array", 8, &Value::IsBigUint64Array, new_view<BigUint64Array>},
    {"Float16Array", 2, &Value::IsFloat16Array, new_view<Float16Array>},
};

void need_in_range(napi_env env, bool condition, const char* code, const char* message) {
  if (!condition) napi_throw_range_error(env, code, message);
  need(condition, napi_pending_exception);
}

bool fits(napi_value buffer, size_t offset, size_t length, size_t element_bytes = 1) {
  size_t size = local(buffer)->IsSharedArrayBuffer()
                    ? local(buffer).As<SharedArrayBuffer>()->ByteLength()
                    : checked<ArrayBuffer>(buffer, &Value::IsArrayBuffer)->ByteLength();
  return offset <= size && length <= (size - offset) / element_bytes;
}

// Asking for the buffer moves a small array's bytes out of the heap, so it is done only if they are wanted.
void locate(Local<ArrayBufferView> view, void** data, napi_value* buffer, size_t* offset) {
  if (data != nullptr) *data = static_cast<char*>(view->Buffer()->Data()) + view->ByteOffset();
  if (buffer != nullptr) *buffer = handle(view->Buffer());
  offer(offset, view->ByteOffset());
}

Local<Value> new_node_buffer(napi_env env, Local<Value> buffer, size_t offset, size_t length) {
  Local<Object> bytes = new_view<Uint8Array>(buffer, offset, length).As<Object>();
  sure(bytes->SetPrototypeV2(env->context(), env->runtime.hooks[kBufferPrototype].Get(env->isolate)));
  return bytes;
}

}  // namespace

napi_status napi_is_typedarray(napi_env env, napi_value value, bool* result) {
  return test(env, value, &Value::IsTypedArray, result);
}

napi_status napi_create_typedarray(napi_env env, napi_typedarray_type type, size_t length, napi_value buffer,
                                   size_t offset, napi_value* result) {
  return scripted(env, [&] {
    need(static_cast<size_t>(type) < std::size(kViewTypes));
    const ViewType& kind = kViewTypes[type];
    bool is_within = fits(buffer, offset, length, kind.element_bytes);
    if (offset % kind.element_bytes != 0) {
      std::string message = std::string("start offset of ") + kind.name + " should be a multiple of " +
                            std::to_string(kind.element_bytes);
      need_in_range(env, false, "ERR_NAPI_INVALID_TYPEDARRAY_ALIGNMENT", message.c_str());
    }
    need_in_range(env, is_within, "ERR_NAPI_INVALID_TYPEDARRAY_LENGTH", "Invalid typed array length");
    give(result, kind.make(local(buffer), offset, length));
  });
}

napi_status napi_get_typedarray_info(napi_env env, napi_value value, napi_typedarray_type* type, size_t* length,
                                     void** data, napi_value* buffer, size_t* offset) {
  return plain(env, [&] {
    Local<TypedArray> array = checked<TypedArray>(value, &Value::IsTypedArray);
    for (size_t i = 0; type != nullptr && i < std::size(kViewTypes); i++) {
      if (!(*array->*kViewTypes[i].is)()) continue;
      *type = static_cast<napi_typedarray_type>(i);
      break;
    }
    offer(length, array->Length());
    locate(array, data, buffer, offset);
  });
}

napi_status napi_is_dataview(napi_env env, napi_value value, bool* result) {
  return test(env, value, &Value::IsDataView, result);
}

napi_status napi_create_dataview(napi_env env, size_t length, napi_value buffer, size_t offset, napi_value* result) {
  return scripted(env, [&] {
    need_in_range(env, fits(buffer, offset, length), "ERR_NAPI_INVALID_DATAVIEW_ARGS",
                  "The DataView would end past the end of its buffer");
    give(result, new_view<DataView>(local(buffer), offset, length));
  });
}

napi_status napi_get_dataview_info(napi_env env, napi_value value, size_t* length, void** data, napi_value* buffer,
                                   size_t* offset) {
  return plain(env, [&] {
    Local<DataView> view = checked<DataView>(value, &Value::IsDataView);
    offer(length, view->ByteLength());
    locate(view, data, buffer, offset);
  });
}

napi_status napi_is_buffer(napi_env env, napi_value value, bool* result) {
  return test(env, value, &Value::IsArrayBufferView, result);
}

napi_status napi_get_buffer_info(napi_env env, napi_value value, void** data, size_t* length) {
  return plain(env, [&] {
    Local<ArrayBufferView> view = checked<ArrayBufferView>(value, &Value::IsArrayBufferView);
    offer(length, view->ByteLength());
    locate(view, data, nullptr, nullptr);
  });
}

napi_status napi_create_buffer(napi_env env, size_t length, void** data, napi_value* result) {
  return scripted(env, [&] {
    Local<ArrayBuffer> buffer = new_buffer(env, length);
    give(result, new_node_buffer(env, buffer, 0, length));
    offer(data, buffer->Data());
  });
}

napi_status napi_create_buffer_copy(napi_env env, size_t length, const void* source, void** data, napi_value* result) {
  void* copy;
  napi_status status = napi_create_buffer(env, length, &copy, result);
  if (status != napi_ok) return status;
  if (length > 0) std::memcpy(copy, source, length);
  offer(data, copy);
  return napi_ok;
}

napi_status napi_create_external_buffer(napi_env env, size_t length, void* data, napi_finalize callback, void* hint,
                                        napi_value* result) {
  return scripted(env, [&] {
    given(result);
    Local<ArrayBuffer> buffer = borrow_buffer(length, {env, callback, data, hint});
    give(result, new_node_buffer(env, buffer, 0, buffer->ByteLength()));
  });
}

napi_status node_api_create_buffer_from_arraybuffer(napi_env env, napi_value buffer, size_t offset, size_t length,
                                                    napi_value* result) {
  return scripted(env, [&] {
    need_in_range(env, fits(buffer, offset, length), "ERR_OUT_OF_RANGE",
                  "The Buffer would end past the end of its ArrayBuffer");
    give(result, new_node_buffer(env, local(buffer), offset, length));
  });
}
