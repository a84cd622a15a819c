// Holds a world to one limit for all that its scripts hold, and outlives V8's giving up on it.
#include <csetjmp>
#include <utility>

#include "platform.h"
#include "world.h"

namespace gyre {
namespace {

// V8 asks this often for a buffer, with a deeper collection each time.
constexpr int kTriesForBuffer = 4;
constexpr int kChecksPerLimit = 16;
constexpr size_t kHarmlessBytes = 128 << 20;
// The time limit of an Atomics.waitAsync, with its timer in Java.
constexpr size_t kTaskBytes = 1 << 10;

// The innermost request of this thread, if it may be abandoned. No Java frame lies between.
struct Escape {
  World* world;
  std::jmp_buf place;
};
thread_local Escape* escape = nullptr;

bool can_abandon() { return escape != nullptr && !escape->world->memory.is_collecting; }

bool is_over_limit(World& world) {
  const MemoryLimit& limit = world.memory;
  HeapStatistics heap;
  world.isolate->GetHeapStatistics(&heap);
  // V8's figure has compiled WebAssembly, and ours has shared memory. Both have the other buffers.
  size_t buffers = std::max(heap.external_memory(), buffer_bytes(world.isolate) + *limit.page_bytes);
  size_t others = limit.java_bytes + std::max<int64_t>(limit.icu_bytes, 0) + world.tasks->waiting() * kTaskBytes;
  size_t used = heap.used_heap_size();
  return used + buffers + others > limit.bytes || (limit.heap_bytes > 0 && used > limit.heap_bytes);
}

bool is_over_after_recount(World& world) {
  upcall(world.id, kRecount, 0, 0);
  return is_over_limit(world);
}

// Dead buffers are freed some time after a collection, so only a thorough one can tell.
bool is_over_after_collection(World& world) {
  world.isolate->LowMemoryNotification();
  return is_over_after_recount(world);
}

bool reclaim(World& world) { return upcall(world.id, kReclaim, 0, 0) == kReturned; }

// Each step costs more than the one before.
bool holds_too_much(World& world) {
  if (!is_over_after_recount(world) || !is_over_after_collection(world)) return false;
  return !reclaim(world) || is_over_after_collection(world);
}

void check(Isolate* isolate, void*) {
  World& world = World::of(isolate);
  if (std::exchange(world.memory.was_refused, false) || holds_too_much(world)) strike(world);
  world.memory.is_checking = false;
}

void before_collection(Isolate* isolate, GCType, GCCallbackFlags) { World::of(isolate).memory.is_collecting = true; }

void after_collection(Isolate* isolate, GCType, GCCallbackFlags) {
  World& world = World::of(isolate);
  world.memory.is_collecting = false;
  if (!world.memory.is_checking && is_over_limit(world)) ask_for_check(world);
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

void limit_memory(World& world, size_t bytes, size_t heap_bytes) {
  world.memory.bytes = bytes;
  world.memory.heap_bytes = heap_bytes;
  count_outside_memory(world);
  V8::SetFatalErrorHandler(on_failed_check);
  auto types = static_cast<GCType>(kGCTypeScavenge | kGCTypeMinorMarkSweep | kGCTypeMarkSweepCompact);
  world.isolate->AddGCPrologueCallback(before_collection, types);
  world.isolate->AddGCEpilogueCallback(after_collection, types);
}

// Safe from any thread, but not while V8 posts a task: it holds a lock that this takes. The check comes when a script
// next runs.
void ask_for_check(World& world) {
  if (!world.memory.is_checking.exchange(true)) world.isolate->RequestInterrupt(check, nullptr);
}

// For memory that causes no collection, however much is taken.
void note_growth(World& world, size_t bytes) {
  world.memory.unchecked_bytes += bytes;
  if (world.memory.unchecked_bytes > world.memory.bytes / kChecksPerLimit) {
    world.memory.unchecked_bytes = 0;
    ask_for_check(world);
  }
}

// Java answers by doubling the total.
void strike(World& world) {
  if (!std::exchange(world.memory.has_struck, true)) world.memory.heap_bytes *= 2;
  upcall(world.id, kHeapIsFull, 0, 0);
}

// A refusal costs the isolate its life, and so is kept for what could hurt the host before the next check.
bool admits_object(World& world, size_t length) {
  return length <= std::max(world.memory.bytes.load(), kHarmlessBytes) || !can_abandon();
}

bool admits_buffer(World& world, size_t held, size_t length) {
  MemoryLimit& limit = world.memory;
  if (limit.bytes == 0 || held + length <= limit.bytes) {
    limit.refusals = 0;
    return true;
  }
  if (++limit.refusals == kTriesForBuffer - 1) {
    reclaim(world);
  } else if (limit.refusals == kTriesForBuffer) {
    limit.refusals = 0;
    strike(world);
  }
  return false;
}

// Some allocations V8 cannot refuse, and it would end the process. Its frames are dropped instead, and the
// isolate is never run again.
void abandon_if_possible() {
  if (can_abandon()) std::longjmp(escape->place, 1);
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
