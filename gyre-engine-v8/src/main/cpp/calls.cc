// The two crossings.
#include "world.h"

namespace gyre {

// The slots then hold the exception, its text and its place.
Outcome report(World& world, Local<Value> exception, Local<Message> message) {
  if (message.IsEmpty()) message = Exception::CreateMessage(world.isolate, exception);
  note_throw(world, exception, message);
  Local<Value> parts[] = {exception, message->Get(), place_of(world.isolate, message)};
  describe(world, parts, std::size(parts), true);
  return kThrew;
}

Outcome call_script(World& world, int32_t ref, int count, bool wants_result) {
  Isolate* isolate = world.isolate;
  HandleScope scope(isolate);
  TryCatch caught(isolate);
  // So that a debugger takes what Java catches for uncaught.
  if (world.program->is_inspected) caught.SetVerbose(true);
  Local<Function> function = value_of(world, ref).As<Function>();
  Local<Value> own_context = world.program->kept[ref].async_context.Get(isolate);

  Local<Value> arguments[kMostArguments];
  const char* at = world.wire;
  int read = 0;
  while (read < count && read_value(world, at).ToLocal(&arguments[read])) read++;

  Local<Value> result, outer_context;
  if (!own_context.IsEmpty()) {
    outer_context = isolate->GetContinuationPreservedEmbedderData();
    isolate->SetContinuationPreservedEmbedderData(own_context);
  }
  if (read < count ||
      !function->Call(isolate, world.context(), Undefined(isolate), count, arguments).ToLocal(&result)) {
    if (caught.HasTerminated() || !caught.HasCaught()) return kTerminated;
    Local<Value> exception = caught.Exception();
    Local<Message> message = caught.Message();
    caught.Reset();
    world.program->uncaught.Reset();
    return report(world, exception, message);
  }
  if (!outer_context.IsEmpty()) isolate->SetContinuationPreservedEmbedderData(outer_context);
  if (!wants_result) return kNothing;
  describe(world, &result, 1, true);
  return kReturned;
}

void call_java(const Call& call) {
  World& world = World::of(call.GetIsolate());
  int count = call.Length();
  if (count > kMostArguments) {
    world.isolate->ThrowError("Too many arguments for a Java function");
    return;
  }
  Local<Value> arguments[kMostArguments];
  for (int i = 0; i < count; i++) arguments[i] = call[i];
  size_t outer_locals = world.program->locals.size();
  describe(world, arguments, count, false);

  int64_t outcome = upcall(world.id, call.Data().As<Int32>()->Value(), count, 0);
  if (world.memory.is_abandoned) abandon_if_possible();
  const char* at = world.wire;
  Local<Value> value;
  if (outcome == kTerminated) {
    unwind(world);
  } else if (outcome != kNothing && read_value(world, at).ToLocal(&value)) {
    if (outcome == kThrew) {
      world.isolate->ThrowException(value);
    } else {
      call.GetReturnValue().Set(value);
    }
  }
  world.program->locals.resize(outer_locals);
}

void run_java_microtask(void* id) {
  World& world = World::of(Isolate::GetCurrent());
  HandleScope scope(world.isolate);
  int64_t outcome = upcall(world.id, kMicrotask, reinterpret_cast<intptr_t>(id), 0);
  if (world.memory.is_abandoned) abandon_if_possible();
  if (outcome == kTerminated) unwind(world);
}

}  // namespace gyre
