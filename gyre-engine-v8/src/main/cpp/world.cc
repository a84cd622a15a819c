// The making and the end of isolates, and of the programs in them.
#include "world.h"

#include <malloc.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "platform.h"

namespace gyre {
namespace {

constexpr int kAborted = 134;
constexpr size_t kRoomToUnwind = size_t{1} << 30;

size_t on_heap_limit(void* world, size_t limit, size_t) {
  strike(*static_cast<World*>(world));
  return limit + kRoomToUnwind;
}

// V8 cannot go on, and its own abort would have the JVM write a crash report.
void on_failed_allocation(const char* place, const OOMDetails&) {
  abandon_if_possible();
  std::fprintf(stderr, "gyre: out of memory: V8 could not allocate (%s).\n", place);
  _exit(kAborted);
}

// Only a finalizer throws with no caller to hear of it. call_script takes back what it has caught.
void on_uncaught(Local<Message> message, Local<Value> exception) {
  Isolate* isolate = message->GetIsolate();
  if (auto& program = World::of(isolate).program) program->uncaught.Reset(isolate, exception);
}

Local<Object> make_natives(World& world) {
  Local<Object> natives = Object::New(world.isolate);
  for (auto define_group : {define_values, define_scripts, define_contexts, define_modules, define_system, define_hooks,
                            define_text, define_stacks, define_wasm, define_addons}) {
    define_group(natives);
  }
  return natives;
}

}  // namespace

World* open(int64_t old_bytes, int64_t young_bytes, int64_t code_bytes) {
  auto* world = new World();
  Isolate::CreateParams parameters;
  parameters.oom_error_callback = on_failed_allocation;
  parameters.array_buffer_allocator_shared = new_allocator(*world);
  ResourceConstraints& limits = parameters.constraints;
  limits.ConfigureDefaults(static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE), 0);
  if (old_bytes > 0) limits.set_max_old_generation_size_in_bytes(old_bytes);
  if (young_bytes > 0) limits.set_max_young_generation_size_in_bytes(young_bytes);
  if (code_bytes > 0) limits.set_code_range_size_in_bytes(code_bytes);

  Isolate* isolate = world->isolate = Isolate::Allocate();
  world->tasks = register_isolate(isolate);
  Isolate::Initialize(isolate, parameters);
  isolate->SetData(0, world);
  isolate->SetMicrotasksPolicy(MicrotasksPolicy::kExplicit);
  isolate->AddNearHeapLimitCallback(on_heap_limit, world);
  Locker locker(isolate);
  Isolate::Scope entered(isolate);
  isolate->AddMessageListener(on_uncaught);
  world->inspector = open_inspector(*world);
  return world;
}

// Starts a program on this thread. Returns its natives, after their function that compiles.
int32_t enter(World& world, int64_t id, int64_t stack_bytes, bool allows_eval) {
  Isolate* isolate = world.isolate;
  world.tasks->world_id = world.id = id;
  if (world.memory.bytes > 0) count_this_thread_for(&world);
  world.locker.emplace(isolate);
  isolate->Enter();
  isolate->SetStackLimit(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - stack_bytes);

  HandleScope scope(isolate);
  Program& program = world.program.emplace();
  Local<Context> context = Context::New(isolate);
  context->Enter();
  isolate->SetCaptureStackTraceForUncaughtExceptions(false);
  context->AllowCodeGenerationFromStrings(allows_eval);
  program.context.Reset(isolate, context);
  show_context(world, context);
  Local<ObjectTemplate> box = ObjectTemplate::New(isolate);
  box->SetInternalFieldCount(1);
  program.box.Reset(isolate, box);

  Local<Object> natives = make_natives(world);
  natives->Set(context, name(isolate, "extras"), context->GetExtrasBindingObject()).Check();
  Local<Value> compile = natives->Get(context, name(isolate, "compileFunction")).ToLocalChecked();
  return keep(world, array_of(isolate, {compile, natives}));
}

void leave(World& world) {
  Isolate* isolate = world.isolate;
  if (!world.memory.is_abandoned) {
    HandleScope scope(isolate);
    isolate->SetPromiseHook(nullptr);
    // Termination is the one way to empty the microtask queue without running it.
    isolate->TerminateExecution();
    isolate->PerformMicrotaskCheckpoint();
    isolate->CancelTerminateExecution();
    isolate->SetContinuationPreservedEmbedderData(Undefined(isolate));
    forget_contexts(world);
    world.context()->Exit();
  }
  world.tasks->world_id = world.id = -1;
  world.program.reset();
  isolate->Exit();
  world.locker.reset();
  count_this_thread_for(nullptr);
}

void close(World* world) {
  world->tasks->clear();
  close_inspector(*world);
  world->own_queues.clear();
  Isolate* isolate = world->isolate;
  // The address may serve another isolate as soon as it is freed, so it is forgotten first.
  isolate->Deinitialize();
  forget_isolate(isolate);
  Isolate::Free(isolate);
  std::free(world->wire);
  // The C library would keep a greedy script's buffers for itself, and so for good.
  if (world->memory.has_struck) malloc_trim(0);
  delete world;
}

// Termination only raises a flag. Entering any function makes V8 look at it.
void unwind(World& world) {
  world.isolate->TerminateExecution();
  Local<Function> nothing = world.hook(kNoOperation);
  if (!nothing.IsEmpty()) nothing->Call(world.context(), nothing, 0, nullptr).IsEmpty();
}

}  // namespace gyre
