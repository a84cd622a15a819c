// Holds a world to one limit for its heap and its buffers, and outlives V8's giving up on it.
#include <csetjmp>
#include <utility>

#include "world.h"

namespace gyre {
namespace {

// V8 asks this often for a buffer, with a deeper collection each time.
constexpr int kTriesForBuffer = 4;

// The innermost request of this thread, if it may be abandoned. No Java frame lies between.
struct Escape {
  World* world;
  std::jmp_buf place;
};
thread_local Escape* escape = nullptr;

bool is_over_limit(World& world) {
  HeapStatistics heap;
  world.isolate->GetHeapStatistics(&heap);
  return heap.used_heap_size() + std::max(heap.external_memory(), buffer_bytes(world.isolate)) > world.memory.bytes;
}

// Dead buffers are freed some time after a collection, so only a thorough one can tell.
void check_thoroughly(Isolate* isolate, void*) {
  World& world = World::of(isolate);
  isolate->LowMemoryNotification();
  if (is_over_limit(world)) strike(world);
  world.memory.is_checking = false;
}

void before_collection(Isolate* isolate, GCType, GCCallbackFlags) { World::of(isolate).memory.is_collecting = true; }

void after_collection(Isolate* isolate, GCType, GCCallbackFlags) {
  World& world = World::of(isolate);
  world.memory.is_collecting = false;
  if (!world.memory.is_checking && is_over_limit(world)) {
    world.memory.is_checking = true;
    isolate->RequestInterrupt(check_thoroughly, nullptr);
  }
}

void on_failed_check(const char*, int, const char* message) {
  if (std::strstr(message, "invalid size") != nullptr) abandon_if_possible();
}

bool runs_scripts(Request request) {
  return request == Request::kCall || request == Request::kRunMicrotasks || request == Request::kRunTask ||
         request == Request::kElements;
}

bool only_lets_go(Request request) {
  return request == Request::kLeave || request == Request::kClose || request == Request::kRelease ||
         request == Request::kDropTask || request == Request::kFreeMemory || request == Request::kReserveWire;
}

int64_t refuse(Request request, World& world) {
  if (!runs_scripts(request)) return 0;
  strike(world);
  return request == Request::kElements ? -1 : int64_t{kTerminated};
}

}  // namespace

void limit_memory(World& world, size_t bytes) {
  world.memory.bytes = bytes;
  V8::SetFatalErrorHandler(on_failed_check);
  auto types = static_cast<GCType>(kGCTypeScavenge | kGCTypeMinorMarkSweep | kGCTypeMarkSweepCompact);
  world.isolate->AddGCPrologueCallback(before_collection, types);
  world.isolate->AddGCEpilogueCallback(after_collection, types);
}

void strike(World& world) {
  if (!std::exchange(world.memory.has_struck, true)) world.memory.bytes *= 2;
  upcall(world.id, kHeapIsFull, 0, 0);
}

bool admits_buffer(World& world, size_t held, size_t length) {
  MemoryLimit& limit = world.memory;
  if (limit.bytes == 0 || held + length <= limit.bytes) {
    limit.refusals = 0;
    return true;
  }
  if (++limit.refusals == kTriesForBuffer) {
    limit.refusals = 0;
    strike(world);
  }
  return false;
}

// Some allocations V8 cannot refuse, and it would end the process. Its frames are dropped instead, and the
// isolate is never run again.
void abandon_if_possible() {
  if (escape != nullptr && !escape->world->memory.is_collecting) std::longjmp(escape->place, 1);
}

int64_t serve_or_abandon(Server serve, Request request, World& world, int64_t a, int64_t b, int64_t c) {
  if (world.memory.is_abandoned && !only_lets_go(request)) return refuse(request, world);
  Escape here{&world, {}};
  Escape* const outer = escape;
  if (setjmp(here.place) != 0) {
    escape = outer;
    here.world->memory.is_abandoned = true;
    return refuse(request, *here.world);
  }
  escape = runs_scripts(request) ? &here : nullptr;
  int64_t result = serve(request, &world, a, b, c);
  escape = outer;
  return result;
}

}  // namespace gyre
