// The tables through which each side holds what belongs to the other.
#include <algorithm>

#include "world.h"

namespace gyre {

Local<Value> value_of(World& world, int32_t ref) {
  Program& program = *world.program;
  if (ref > 0) return program.kept.at(ref).value.Get(world.isolate);
  size_t index = -ref - 1;
  return index < program.locals.size() ? program.locals[index] : Undefined(world.isolate).As<Value>();
}

int32_t keep(World& world, Local<Value> value, bool with_async_context) {
  Program& program = *world.program;
  if (program.free_refs.empty()) {
    program.free_refs.push_back(program.kept.size());
    program.kept.emplace_back();
  }
  int32_t ref = program.free_refs.back();
  program.free_refs.pop_back();
  program.kept[ref].value.Reset(world.isolate, value);
  if (with_async_context) {
    program.kept[ref].async_context.Reset(world.isolate, world.isolate->GetContinuationPreservedEmbedderData());
  }
  return ref;
}

void release(World& world, int32_t ref) {
  world.program->kept.at(ref) = {};
  world.program->free_refs.push_back(ref);
}

// Watches the value that stands for a Java object, so that Java can let go of it afterwards.
Local<Value> lend(World& world, int32_t id, Local<Value> value) {
  auto& objects = world.program->java_objects;
  if (objects.size() <= static_cast<size_t>(id)) objects.resize(id + 1);
  JavaObject& object = objects[id];
  object.world = &world;
  object.id = id;
  object.value.Reset(world.isolate, value);
  auto on_death = [](const WeakCallbackInfo<JavaObject>& info) {
    JavaObject& dead = *info.GetParameter();
    dead.value.Reset();
    dead.world->program->dead_handles.push_back(dead.id);
  };
  object.value.SetWeak(&object, +on_death, WeakCallbackType::kParameter);
  return value;
}

int take_dead_handles(World& world) {
  auto& dead = world.program->dead_handles;
  int count = std::min<size_t>(dead.size(), kSlotCount);
  for (int i = 0; i < count; i++) {
    world.dead_handles[i] = dead.back();
    dead.pop_back();
  }
  return count;
}

// Returns null for a buffer that cannot be detached.
Memory* hold_memory(Local<Value> value, bool detach) {
  if (value->IsArrayBufferView()) return new Memory(value.As<ArrayBufferView>()->Buffer()->GetBackingStore());
  if (value->IsSharedArrayBuffer()) return new Memory(value.As<SharedArrayBuffer>()->GetBackingStore());
  Local<ArrayBuffer> buffer = value.As<ArrayBuffer>();
  Memory memory = buffer->GetBackingStore();
  if (detach && !(buffer->IsDetachable() && buffer->Detach({}).FromMaybe(false))) return nullptr;
  if (detach) give_away(Isolate::GetCurrent(), *memory);
  return new Memory(std::move(memory));
}

}  // namespace gyre
