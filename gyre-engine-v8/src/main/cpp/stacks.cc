// Where a script is, and where an error came from.
#include "world.h"

namespace gyre {
namespace {

template <typename T>
Local<Value> or_empty(Isolate* isolate, Local<T> text) {
  return text.IsEmpty() || !text->IsString() ? String::Empty(isolate).As<Value>() : text.template As<Value>();
}

// For each frame: its function, file, line, column, script id, and if asked the script's text.
Local<Array> frames_of(Isolate* isolate, Local<StackTrace> trace, bool with_sources) {
  LocalVector<Value> parts(isolate);
  for (int i = 0; i < trace->GetFrameCount(); i++) {
    Local<StackFrame> frame = trace->GetFrame(isolate, i);
    parts.push_back(or_empty(isolate, frame->GetFunctionName()));
    parts.push_back(or_empty(isolate, frame->GetScriptName()));
    parts.push_back(Integer::New(isolate, frame->GetLineNumber()));
    parts.push_back(Integer::New(isolate, frame->GetColumn()));
    parts.push_back(Integer::New(isolate, frame->GetScriptId()));
    parts.push_back(or_empty(isolate, with_sources ? frame->GetScriptSource() : Local<String>()));
  }
  return Array::New(isolate, parts.data(), parts.size());
}

void take_throw_frames(const Call& call) {
  Isolate* isolate = call.GetIsolate();
  Program& program = *World::of(isolate).program;
  bool is_noted = !program.thrown.IsEmpty() && program.thrown.Get(isolate)->SameValue(call[0]);
  Local<StackTrace> trace = is_noted ? program.thrown_at.Get(isolate) : Exception::GetStackTrace(call[0]);
  program.thrown.Reset();
  program.thrown_at.Reset();
  call.GetReturnValue().Set(trace.IsEmpty() ? Array::New(isolate) : frames_of(isolate, trace, false));
}

}  // namespace

Local<Array> stack(Isolate* isolate, int limit, bool with_sources) {
  return frames_of(isolate, StackTrace::CurrentStackTrace(isolate, limit), with_sources);
}

void note_throw(World& world, Local<Value> exception, Local<Message> message) {
  Program& program = *world.program;
  Local<StackTrace> trace = message->GetStackTrace();
  // Java throws a value again as it passes through, and the first throw is the one to tell of.
  if (trace.IsEmpty() || (!program.thrown.IsEmpty() && program.thrown.Get(world.isolate)->SameValue(exception))) return;
  program.thrown.Reset(world.isolate, exception);
  program.thrown_at.Reset(world.isolate, trace);
}

// The file, line, column and text of the line.
Local<Array> place_of(Isolate* isolate, Local<Message> message) {
  Local<Context> context = isolate->GetCurrentContext();
  return array_of(isolate, {or_empty(isolate, message->GetScriptResourceName()),
                            Integer::New(isolate, message->GetLineNumber(context).FromMaybe(0)),
                            Integer::New(isolate, message->GetStartColumn() + 1),
                            or_empty(isolate, message->GetSourceLine(context).FromMaybe(Local<String>()))});
}

void define_stacks(Local<Object> natives) {
  define(natives, "stack", [](const Call& call) {
    call.GetReturnValue().Set(stack(call.GetIsolate(), call[0].As<Int32>()->Value(), true));
  });
  define(natives, "traceThrows",
         [](const Call& call) { call.GetIsolate()->SetCaptureStackTraceForUncaughtExceptions(true); });
  define(natives, "takeThrowFrames", take_throw_frames);
  define(natives, "placeOf", [](const Call& call) {
    call.GetReturnValue().Set(place_of(call.GetIsolate(), Exception::CreateMessage(call.GetIsolate(), call[0])));
  });
}

}  // namespace gyre
