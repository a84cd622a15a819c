// One isolate, and all that Java and it hold of each other.
#pragma once

#include <v8.h>

#include <atomic>
#include <cstring>
#include <deque>
#include <list>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "border.h"

namespace gyre {

using namespace v8;
using Call = FunctionCallbackInfo<Value>;
using Memory = std::shared_ptr<BackingStore>;

class Tasks;
struct Inspector;
struct World;

enum Hook { kRejection, kPromiseEvent, kImport, kImportMeta, kNoOperation, kStackFormat, kHookCount };

// A value that Java holds. A callback also has the asynchronous context to run in.
struct Kept {
  Global<Value> value;
  Global<Value> async_context;
};

// A Java object that scripts hold.
struct JavaObject {
  World* world = nullptr;
  int32_t id = 0;
  Global<Value> value;
};

// What belongs to one program. An isolate may run several, one after another.
struct Program {
  Global<Context> context;
  Global<Function> hooks[kHookCount];
  Global<ObjectTemplate> box;
  Global<Value> uncaught;
  bool is_inspected = false;
  // Under --trace-uncaught: the last value that a script threw at Java, and from where.
  Global<Value> thrown;
  Global<StackTrace> thrown_at;
  std::vector<Kept> kept = std::vector<Kept>(1);
  std::vector<int32_t> free_refs;
  std::vector<Local<Value>> locals;
  std::deque<JavaObject> java_objects;
  std::vector<int32_t> dead_handles;
  std::unordered_multimap<int, Global<Object>> modules;
};

// A context that runs its own microtasks. V8 leaves the queue to us, which must outlast the context.
struct OwnQueue {
  std::unique_ptr<MicrotaskQueue> queue;
  Global<Context> weak_context;
};

// See memory_limit.cc. Zero bytes means that there is none.
struct MemoryLimit {
  std::atomic<size_t> bytes = 0;
  size_t heap_bytes = 0;  // A further limit, on the heap alone.
  size_t java_bytes = 0;
  int64_t icu_bytes = 0;
  std::shared_ptr<std::atomic<size_t>> page_bytes = std::make_shared<std::atomic<size_t>>();
  size_t unchecked_bytes = 0;
  int refusals = 0;
  std::atomic<bool> is_checking = false;
  bool was_refused = false;
  bool has_struck = false;
  bool is_collecting = false;
  std::atomic<bool> is_abandoned = false;
};

struct World {
  // These two come first, since Java finds them by the world's address.
  Slot slots[kSlotCount];
  int32_t dead_handles[kSlotCount];
  int64_t id = 0;
  Isolate* isolate = nullptr;
  std::shared_ptr<Tasks> tasks;
  Inspector* inspector = nullptr;
  std::optional<Locker> locker;
  std::optional<Program> program;
  std::list<OwnQueue> own_queues;
  char* wire = nullptr;
  MemoryLimit memory;

  static World& of(Isolate* isolate) { return *static_cast<World*>(isolate->GetData(0)); }
  Local<Context> context() { return program->context.Get(isolate); }
  Local<Function> hook(Hook which) { return program->hooks[which].Get(isolate); }
};

// listeners.cc
int64_t add_listener(Upcall function);
int64_t upcall(int64_t world, int64_t event, int64_t a, int64_t b);
bool start_once(const char* flags, int64_t build);

// world.cc
World* open(int64_t old_bytes, int64_t young_bytes, int64_t code_bytes);
int32_t enter(World& world, int64_t id, int64_t stack_bytes, bool allows_eval);
void leave(World& world);
void close(World* world);
void unwind(World& world);

// references.cc
Local<Value> value_of(World& world, int32_t ref);
int32_t keep(World& world, Local<Value> value, bool with_async_context = false);
void release(World& world, int32_t ref);
Local<Value> lend(World& world, int32_t id, Local<Value> value);
int take_dead_handles(World& world);
Memory* hold_memory(Local<Value> buffer_or_view, bool detach);

// slots.cc
void describe(World& world, Local<Value>* values, int count, bool keeps);
int64_t describe_elements(World& world, int32_t ref, uint32_t from);

// wire.cc
MaybeLocal<Value> read_value(World& world, const char*& at);

// calls.cc
Outcome call_script(World& world, int32_t ref, int count, bool wants_result);
Outcome report(World& world, Local<Value> exception, Local<Message> message);
void call_java(const Call& call);
void run_java_microtask(void* id);

// inspector.cc
Inspector* open_inspector(World& world);
void close_inspector(World& world);
void show_context(World& world, Local<Context> context);
void forget_contexts(World& world);
int64_t inspect(World& world, Inspection what, int64_t a, int64_t b);

// system.cc
std::shared_ptr<ArrayBuffer::Allocator> new_allocator(World& world);
size_t buffer_bytes(Isolate* isolate);
void give_away(Isolate* isolate, const BackingStore& buffer);

// memory_limit.cc
using Server = int64_t (*)(Request, World*, int64_t, int64_t, int64_t);
void limit_memory(World& world, size_t bytes, size_t heap_bytes);
void ask_for_check(World& world);
void note_growth(World& world, size_t bytes);
void strike(World& world);
bool admits_object(World& world, size_t length);
bool admits_buffer(World& world, size_t held, size_t length);
int64_t serve_or_abandon(Server serve, Request request, World& world, int64_t a, int64_t b, int64_t c);
void abandon_if_possible();

// outside_memory.cc
PageAllocator* new_page_allocator(PageAllocator* stock);
void count_outside_memory(World& world);
void count_this_thread_for(World* world);

// stacks.cc
Local<Array> stack(Isolate* isolate, int limit, bool with_sources);
void note_throw(World& world, Local<Value> exception, Local<Message> message);
Local<Array> place_of(Isolate* isolate, Local<Message> message);

// The functions that this layer's own JavaScript builds the intrinsics from.
void define_values(Local<Object> natives);
void define_scripts(Local<Object> natives);
void define_contexts(Local<Object> natives);
void define_modules(Local<Object> natives);
void define_system(Local<Object> natives);
void define_hooks(Local<Object> natives);
void define_text(Local<Object> natives);
void define_stacks(Local<Object> natives);
void define_wasm(Local<Object> natives);
void define_addons(Local<Object> natives);

inline Local<String> name(Isolate* isolate, const char* text) {
  return String::NewFromUtf8(isolate, text, NewStringType::kInternalized).ToLocalChecked();
}

// The function is made when it is first read, since most programs use few of them.
inline void define(Local<Object> natives, const char* key, FunctionCallback callback) {
  Isolate* isolate = natives->GetIsolate();
  auto make = [](Local<Name>, const PropertyCallbackInfo<Value>& info) {
    auto callback = reinterpret_cast<FunctionCallback>(info.Data().As<External>()->Value());
    info.GetReturnValue().Set(
        Function::New(info.GetIsolate()->GetCurrentContext(), callback, {}, 0, ConstructorBehavior::kThrow)
            .FromMaybe(Local<Function>()));
  };
  natives
      ->SetLazyDataProperty(isolate->GetCurrentContext(), name(isolate, key), make,
                            External::New(isolate, reinterpret_cast<void*>(callback)))
      .Check();
}

inline Local<Array> array_of(Isolate* isolate, std::initializer_list<Local<Value>> values) {
  return Array::New(isolate, const_cast<Local<Value>*>(values.begin()), values.size());
}

inline Local<ArrayBuffer> copy_of(Isolate* isolate, const void* bytes, size_t length) {
  Local<ArrayBuffer> buffer = ArrayBuffer::New(isolate, length);
  std::memcpy(buffer->Data(), bytes, length);
  return buffer;
}

template <typename T>
bool read_list(Isolate* isolate, Local<Value> list, LocalVector<T>& into) {
  for (uint32_t i = 0; i < list.As<Array>()->Length(); i++) {
    Local<Value> element;
    if (!list.As<Array>()->Get(isolate->GetCurrentContext(), i).ToLocal(&element)) return false;
    if (!(std::is_same_v<T, String> ? element->IsString() : element->IsObject())) {
      isolate->ThrowException(Exception::TypeError(name(isolate, "A list has an element of the wrong type")));
      return false;
    }
    into.push_back(element.As<T>());
  }
  return true;
}

// An empty result means that an exception is on its way.
template <typename T>
void give(const Call& call, MaybeLocal<T> result) {
  call.GetReturnValue().Set(result.FromMaybe(Local<T>()));
}

// Scripts and modules are not values, so JavaScript holds them in a box.
inline MaybeLocal<Object> box(Isolate* isolate, Local<Data> content) {
  Local<Object> made;
  if (!World::of(isolate).program->box.Get(isolate)->NewInstance(isolate->GetCurrentContext()).ToLocal(&made)) {
    return {};
  }
  made->SetInternalField(0, content);
  return made;
}

inline Local<Data> unbox(Local<Value> value) { return value.As<Object>()->GetInternalField(0); }

// A context goes by its global object, and the main one by null.
inline Local<Context> context_of(Isolate* isolate, Local<Value> global) {
  return global->IsNullOrUndefined() ? World::of(isolate).context()
                                     : global.As<Object>()->GetCreationContextChecked(isolate);
}

}  // namespace gyre
