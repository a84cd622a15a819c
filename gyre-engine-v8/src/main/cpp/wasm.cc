// The parts that a WebAssembly module or shared memory is sent to another isolate as.
#include <cstdlib>

#include "world.h"

namespace gyre {
namespace {

// Only V8's serializer can make a second memory on the same bytes. Those travel as a SharedArrayBuffer.
struct Carrier final : ValueSerializer::Delegate, ValueDeserializer::Delegate {
  Local<SharedArrayBuffer> buffer;

  void ThrowDataCloneError(Local<String> message) override {
    Isolate::GetCurrent()->ThrowException(Exception::Error(message));
  }
  Maybe<uint32_t> GetSharedArrayBufferId(Isolate*, Local<SharedArrayBuffer>) override { return Just(0u); }
  MaybeLocal<SharedArrayBuffer> GetSharedArrayBufferFromId(Isolate*, uint32_t) override { return buffer; }
};

// Gives a description and the buffer, or nothing unless it is a shared memory.
void pack_memory(const Call& call) {
  Isolate* isolate = call.GetIsolate();
  if (!call[0]->IsWasmMemoryObject() || !call[0].As<WasmMemoryObject>()->Buffer()->GetBackingStore()->IsShared())
    return;
  Carrier carrier;
  ValueSerializer serializer(isolate, &carrier);
  serializer.WriteHeader();
  if (serializer.WriteValue(isolate->GetCurrentContext(), call[0]).IsNothing()) return;
  auto [bytes, length] = serializer.Release();
  call.GetReturnValue().Set(
      array_of(isolate, {copy_of(isolate, bytes, length), call[0].As<WasmMemoryObject>()->Buffer()}));
  std::free(bytes);
}

void unpack_memory(const Call& call) {
  Local<Context> context = call.GetIsolate()->GetCurrentContext();
  Local<ArrayBuffer> description = call[0].As<ArrayBuffer>();
  Carrier carrier;
  carrier.buffer = call[1].As<SharedArrayBuffer>();
  ValueDeserializer deserializer(call.GetIsolate(), static_cast<uint8_t*>(description->Data()),
                                 description->ByteLength(), &carrier);
  if (deserializer.ReadHeader(context).IsJust()) give(call, deserializer.ReadValue(context));
}

// V8 finds the compiled code again by these bytes.
void module_bytes(const Call& call) {
  if (!call[0]->IsWasmModuleObject()) return;
  CompiledWasmModule module = call[0].As<WasmModuleObject>()->GetCompiledModule();
  MemorySpan<const uint8_t> bytes = module.GetWireBytesRef();
  call.GetReturnValue().Set(copy_of(call.GetIsolate(), bytes.data(), bytes.size()));
}

}  // namespace

void define_wasm(Local<Object> natives) {
  define(natives, "packWasmMemory", pack_memory);
  define(natives, "unpackWasmMemory", unpack_memory);
  define(natives, "wasmModuleBytes", module_bytes);
}

}  // namespace gyre
