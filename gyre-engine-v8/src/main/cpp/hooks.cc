// Passes what V8 tells of promises and of errors' stacks to JavaScript's listeners.
#include "world.h"

namespace gyre {
namespace {

// V8 allows no exception here, and the only one to expect is an overflow of the stack.
void tell(Hook hook, int event, Local<Promise> promise, Local<Value> value) {
  World& world = World::of(promise->GetIsolate());
  Isolate* isolate = world.isolate;
  HandleScope scope(isolate);
  Local<Function> listener = world.hook(hook);
  if (listener.IsEmpty() || isolate->IsExecutionTerminating()) return;
  Local<Value> arguments[] = {Integer::New(isolate, event), promise,
                              value.IsEmpty() ? Undefined(isolate).As<Value>() : value};
  bool was_terminated;
  {
    TryCatch caught(isolate);
    listener->Call(isolate, world.context(), Undefined(isolate), std::size(arguments), arguments).IsEmpty();
    was_terminated = caught.HasTerminated();
  }
  if (was_terminated) isolate->TerminateExecution();
}

void on_rejection(PromiseRejectMessage message) {
  tell(kRejection, message.GetEvent(), message.GetPromise(), message.GetValue());
}

void on_promise_event(PromiseHookType event, Local<Promise> promise, Local<Value> parent) {
  tell(kPromiseEvent, static_cast<int>(event), promise, parent);
}

MaybeLocal<Value> format_stack(Local<Context> context, Local<Value> error, Local<Array> sites) {
  World& world = World::of(context->GetIsolate());
  // Between one program of the isolate and the next.
  if (!world.program || world.hook(kStackFormat).IsEmpty()) return error->ToString(context).FromMaybe(Local<String>());
  Local<Value> arguments[] = {context->Global(), error, sites};
  return world.hook(kStackFormat)->Call(context, Undefined(world.isolate), std::size(arguments), arguments);
}

void set_hook(const Call& call) {
  Isolate* isolate = call.GetIsolate();
  auto hook = static_cast<Hook>(call[0].As<Int32>()->Value());
  bool is_on = call[1]->IsFunction();
  World::of(isolate).program->hooks[hook].Reset(isolate, is_on ? call[1].As<Function>() : Local<Function>());
  if (hook == kRejection) isolate->SetPromiseRejectCallback(on_rejection);
  if (hook == kStackFormat) isolate->SetPrepareStackTraceCallback(format_stack);
  if (hook == kPromiseEvent) isolate->SetPromiseHook(is_on ? on_promise_event : nullptr);
}

}  // namespace

void define_hooks(Local<Object> natives) {
  define(natives, "setHook", set_hook);
  // Returns whether it had a handler before.
  define(natives, "markHandled", [](const Call& call) {
    call.GetReturnValue().Set(call[0].As<Promise>()->HasHandler());
    call[0].As<Promise>()->MarkAsHandled();
  });
}

}  // namespace gyre
