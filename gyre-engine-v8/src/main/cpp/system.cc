// The figures of the heap and of buffers, the time zone and the version.
#include <atomic>
#include <cstdlib>
#include <ctime>
#include <mutex>
#include <unordered_set>

#include "world.h"

namespace gyre {
namespace {

// Counts the buffers that one isolate made. Each buffer holds on to it, since it may move to another isolate.
class CountingAllocator final : public ArrayBuffer::Allocator {
 public:
  std::atomic<size_t> bytes = 0;
  std::atomic<bool> is_limited = false;

  explicit CountingAllocator(World& world) : world(world) {}

  void* Allocate(size_t length) override {
    return admits_buffer(world, bytes, length) ? counted(std::calloc(length, 1), length) : nullptr;
  }
  void* AllocateUninitialized(size_t length) override {
    return admits_buffer(world, bytes, length) ? counted(std::malloc(length), length) : nullptr;
  }
  void Free(void* data, size_t length) override {
    disown(data, length);
    std::free(data);
  }

  // Under a limit, a buffer that is transferred stops counting here before it is freed.
  void disown(void* data, size_t length) {
    if (is_limited) {
      std::lock_guard lock(mutex_);
      if (own_.erase(data) == 0) return;
    }
    bytes.fetch_sub(length, std::memory_order_relaxed);
  }

 private:
  World& world;  // Only its own isolate allocates, so it is there whenever it is used.

  std::mutex mutex_;
  std::unordered_set<void*> own_;

  void* counted(void* data, size_t length) {
    if (data == nullptr) return nullptr;
    bytes.fetch_add(length, std::memory_order_relaxed);
    if (world.memory.bytes > 0) {
      std::lock_guard lock(mutex_);
      is_limited = true;
      own_.insert(data);
    }
    return data;
  }
};

Local<Array> numbers(Isolate* isolate, std::initializer_list<size_t> figures) {
  LocalVector<Value> values(isolate);
  for (size_t figure : figures) values.push_back(Number::New(isolate, figure));
  return Array::New(isolate, values.data(), values.size());
}

// In the order of the names in memory.js.
void heap_statistics(const Call& call) {
  HeapStatistics heap;
  call.GetIsolate()->GetHeapStatistics(&heap);
  const MemoryLimit& own = World::of(call.GetIsolate()).memory;
  size_t own_limit = own.heap_bytes > 0 ? own.heap_bytes : own.bytes.load();
  size_t heap_limit = own_limit > 0 ? own_limit : heap.heap_size_limit();
  call.GetReturnValue().Set(numbers(
      call.GetIsolate(), {heap.total_heap_size(), heap.total_heap_size_executable(), heap.total_physical_size(),
                          heap.total_available_size(), heap.used_heap_size(), heap_limit, heap.malloced_memory(),
                          heap.peak_malloced_memory(), heap.does_zap_garbage(), heap.number_of_native_contexts(),
                          heap.number_of_detached_contexts(), heap.total_global_handles_size(),
                          heap.used_global_handles_size(), heap.external_memory()}));
}

void code_statistics(const Call& call) {
  HeapCodeStatistics code;
  call.GetIsolate()->GetHeapCodeAndMetadataStatistics(&code);
  call.GetReturnValue().Set(
      numbers(call.GetIsolate(), {code.code_and_metadata_size(), code.bytecode_and_metadata_size(),
                                  code.external_script_source_size(), code.cpu_profiler_metadata_size()}));
}

void heap_space(const Call& call) {
  Isolate* isolate = call.GetIsolate();
  HeapSpaceStatistics space;
  size_t index = call[0].As<Int32>()->Value();
  if (index >= isolate->NumberOfHeapSpaces() || !isolate->GetHeapSpaceStatistics(&space, index)) return;
  call.GetReturnValue().Set(
      array_of(isolate, {name(isolate, space.space_name()),
                         numbers(isolate, {space.space_size(), space.space_used_size(), space.space_available_size(),
                                           space.physical_space_size()})}));
}

// V8 and ICU know of one zone for the whole process, and find it in the environment.
void set_time_zone(const Call& call) {
  if (call[0]->IsString()) {
    setenv("TZ", *String::Utf8Value(call.GetIsolate(), call[0]), 1);
  } else {
    unsetenv("TZ");
  }
  tzset();
  call.GetIsolate()->DateTimeConfigurationChangeNotification(Isolate::TimeZoneDetection::kRedetect);
}

}  // namespace

std::shared_ptr<ArrayBuffer::Allocator> new_allocator(World& world) {
  return std::make_shared<CountingAllocator>(world);
}

size_t buffer_bytes(Isolate* isolate) {
  return static_cast<CountingAllocator*>(isolate->GetArrayBufferAllocator())->bytes;
}

void give_away(Isolate* isolate, const BackingStore& buffer) {
  auto* allocator = static_cast<CountingAllocator*>(isolate->GetArrayBufferAllocator());
  if (allocator->is_limited) allocator->disown(buffer.Data(), buffer.ByteLength());
}

void define_system(Local<Object> natives) {
  define(natives, "bufferBytes",
         [](const Call& call) { call.GetReturnValue().Set(static_cast<double>(buffer_bytes(call.GetIsolate()))); });
  define(natives, "codeStatistics", code_statistics);
  define(natives, "heapStatistics", heap_statistics);
  define(natives, "heapSpace", heap_space);
  define(natives, "setTimeZone", set_time_zone);
  define(natives, "version",
         [](const Call& call) { call.GetReturnValue().Set(name(call.GetIsolate(), V8::GetVersion())); });
}

}  // namespace gyre
