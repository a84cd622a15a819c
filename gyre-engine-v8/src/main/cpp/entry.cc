// The one function that Java calls. Each signature that Java links costs milliseconds of start-up.
#include "napi/entry.h"

#include <unicode/uchar.h>

#include <cstdlib>

#include "platform.h"
#include "world.h"

namespace gyre {
namespace {

Outcome run_task(World& world, int64_t id) {
  HandleScope scope(world.isolate);
  world.tasks->run(id);
  Local<Value> exception = world.program->uncaught.Get(world.isolate);
  world.program->uncaught.Reset();
  return exception.IsEmpty() ? kNothing : report(world, exception, {});
}

bool is_wide(UChar32 character) {
  int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_FULLWIDTH || width == U_EA_WIDE || u_hasBinaryProperty(character, UCHAR_EMOJI_PRESENTATION);
}

// These need a scope of their own for the values that they touch.
int64_t serve_in_scope(Request request, World& world, int64_t a, int64_t b) {
  HandleScope scope(world.isolate);
  switch (request) {
    case Request::kDescribe: {
      Local<Value> value = value_of(world, a);
      describe(world, &value, 1, false);
      world.program->locals.pop_back();
      return 0;
    }
    case Request::kElements:
      return describe_elements(world, a, b);
    case Request::kKeep:
      return keep(world, value_of(world, a), b);
    case Request::kHoldMemory:
      return reinterpret_cast<int64_t>(hold_memory(value_of(world, a), b));
    case Request::kStack:
      return keep(world, stack(world.isolate, a, b));
    default:
      std::abort();
  }
}

int64_t serve(Request request, World* world, int64_t a, int64_t b, int64_t c) {
  switch (request) {
    case Request::kCall:
      return call_script(*world, a, b, c);
    case Request::kRunMicrotasks:
      world->isolate->PerformMicrotaskCheckpoint();
      if (a) world->tasks->run_chores();
      return 0;
    case Request::kRelease:
      release(*world, a);
      return 0;
    case Request::kAddMicrotask:
      world->isolate->EnqueueMicrotask(run_java_microtask, reinterpret_cast<void*>(a));
      return 0;
    case Request::kRunTask:
      return run_task(*world, a);
    case Request::kDropTask:
      world->tasks->take(a);
      return 0;
    case Request::kReserveWire:
      if (void* moved = std::realloc(world->wire, a)) {
        return reinterpret_cast<int64_t>(world->wire = static_cast<char*>(moved));
      }
      return 0;
    case Request::kElements:
      // Those of a call's own argument must last as long as it does, so they stay in its scope.
      return a < 0 ? describe_elements(*world, a, b) : serve_in_scope(request, *world, a, b);
    case Request::kFreeMemory:
      delete reinterpret_cast<Memory*>(a);
      return 0;
    case Request::kTakeDeadHandles:
      return take_dead_handles(*world);
    case Request::kTerminate:
      world->isolate->TerminateExecution();
      return 0;
    case Request::kResume:
      world->isolate->CancelTerminateExecution();
      return 0;
    case Request::kAskForSample:
      world->isolate->RequestInterrupt([](Isolate* isolate, void*) { upcall(World::of(isolate).id, kSample, 0, 0); },
                                       nullptr);
      return 0;
    case Request::kCollectGarbage:
      world->isolate->LowMemoryNotification();
      return 0;
    case Request::kIsWide:
      return is_wide(a);
    case Request::kInspect:
      return inspect(*world, static_cast<Inspection>(a), b, c);
    case Request::kPerformAddonWork:
      gyre_perform_addon_work(a);
      return 0;
    case Request::kLimitMemory:
      limit_memory(*world, a, b);
      return 0;
    case Request::kSetMemoryFigures:
      world->memory.bytes = a;
      world->memory.java_bytes = b;
      return 0;
    case Request::kCheckMemory:
      ask_for_check(*world);
      return 0;
    case Request::kStart:
      return start_once(reinterpret_cast<const char*>(a), b);
    case Request::kOpen:
      return reinterpret_cast<int64_t>(open(a, b, c));
    case Request::kEnter:
      return enter(*world, a, b, c);
    case Request::kLeave:
      leave(*world);
      return 0;
    case Request::kClose:
      close(world);
      return 0;
    case Request::kListen:
      return add_listener(reinterpret_cast<Upcall>(a));
    default:
      return serve_in_scope(request, *world, a, b);
  }
}

}  // namespace
}  // namespace gyre

extern "C" __attribute__((visibility("default"))) int64_t gyre_v8(int64_t request, int64_t world, int64_t a, int64_t b,
                                                                  int64_t c) {
  auto asked = static_cast<gyre::Request>(request);
  auto* given = reinterpret_cast<gyre::World*>(world);
  if (given == nullptr || given->memory.bytes == 0) return gyre::serve(asked, given, a, b, c);
  return gyre::serve_or_abandon(gyre::serve, asked, *given, a, b, c);
}
