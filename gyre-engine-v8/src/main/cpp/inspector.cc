// Carries the messages of the inspector protocol between V8 and Java.
#include <chrono>

#include "inspector_abi.h"
#include "world.h"

namespace gyre {

// It lasts as long as the isolate, since V8 tells it of a collected context some time afterwards.
struct Inspector final : v8_inspector::V8InspectorClient {
  using OwnedText = v8_inspector::OwnedText;
  using Text = v8_inspector::StringView;
  static constexpr int kGroup = 1;

  explicit Inspector(World& world) : world(world), v8(v8_inspector::V8Inspector::create(world.isolate, this)) {}

  static Text latin1(const char* text) { return {true, std::strlen(text), text}; }
  static Text utf16(int64_t address, int64_t length) {
    return {false, static_cast<size_t>(length), reinterpret_cast<void*>(address)};
  }

  int64_t tell(Event event, const Text* text = nullptr, int64_t session = 0) {
    HandleScope scope(world.isolate);
    int64_t answer = upcall(world.id, event, reinterpret_cast<int64_t>(text), session);
    if (answer != kTerminated) return answer;
    world.isolate->TerminateExecution();
    return kNothing;
  }

  void paused(int) override { tell(kPaused); }
  void resumed() override { tell(kResumed); }
  void told_to_run(int) override { tell(kToldToRun); }
  Local<Context> default_context(int) override { return world.context(); }
  double epoch_millis() override {
    return std::chrono::duration<double, std::milli>(std::chrono::system_clock::now().time_since_epoch()).count();
  }
  OwnedText url_of(const Text& script_name) override {
    return OwnedText(reinterpret_cast<v8_inspector::StringBuffer*>(tell(kUrlWanted, &script_name)));
  }

  World& world;
  int64_t hearer_of_marks = 0;
  std::unique_ptr<v8_inspector::V8Inspector> v8;
};

namespace {

struct InspectorSession final : v8_inspector::Outlet {
  InspectorSession(Inspector& inspector, int64_t id) : inspector(inspector), id(id) {
    using v8_inspector::V8Inspector;
    v8 = inspector.v8->connect(Inspector::kGroup, this, {}, V8Inspector::kTrusted, V8Inspector::kIsRunning);
  }

  void respond(int, Inspector::OwnedText message) override { notify(std::move(message)); }
  void notify(Inspector::OwnedText message) override {
    Inspector::Text text = message->view();
    inspector.tell(kInspectorMessage, &text, id);
  }
  void flush() override {}

  Inspector& inspector;
  int64_t id;
  std::unique_ptr<v8_inspector::Dispatcher> v8;
};

// For the conditions of StatementMarks.java. A global `let` is no property, so the program cannot come across it.
void offer_marks(Local<Context> context) {
  Isolate* isolate = context->GetIsolate();
  Context::Scope entered(context);
  auto mark = [](const Call& call) {
    if (!call[0]->IsInt32()) return;
    Inspector& inspector = *World::of(call.GetIsolate()).inspector;
    std::string number = std::to_string(call[0].As<Int32>()->Value());
    Inspector::Text text = Inspector::latin1(number.c_str());
    inspector.tell(kInspectorMessage, &text, inspector.hearer_of_marks);
  };
  Local<Script> script;
  Local<Value> keep, report;
  if (Script::Compile(context, name(isolate, "let $gyreMark; (given) => { $gyreMark = given; }")).ToLocal(&script) &&
      script->Run(context).ToLocal(&keep) && Function::New(context, mark).ToLocal(&report)) {
    keep.As<Function>()->Call(context, keep, 1, &report).IsEmpty();
  }
}

}  // namespace

Inspector* open_inspector(World& world) { return new Inspector(world); }

void close_inspector(World& world) {
  Locker locker(world.isolate);
  Isolate::Scope entered(world.isolate);
  HandleScope scope(world.isolate);
  delete world.inspector;
}

// A debugger sees only the scripts that were compiled after this.
void show_context(World& world, Local<Context> context) {
  bool is_main = context == world.context();
  world.inspector->v8->add_context({context,
                                    Inspector::kGroup,
                                    Inspector::latin1(is_main ? "Gyre" : "VM Context"),
                                    {},
                                    Inspector::latin1(is_main ? R"({"isDefault":true})" : R"({"isDefault":false})"),
                                    false});
  if (world.inspector->hearer_of_marks) offer_marks(context);
}

void forget_contexts(World& world) { world.inspector->v8->reset_group(Inspector::kGroup); }

int64_t inspect(World& world, Inspection what, int64_t a, int64_t b) {
  if (what == Inspection::kInterject) {
    world.isolate->RequestInterrupt([](Isolate* isolate, void*) { World::of(isolate).inspector->tell(kInterjection); },
                                    nullptr);
    return 0;
  }
  HandleScope scope(world.isolate);
  auto* session = reinterpret_cast<InspectorSession*>(a);
  switch (what) {
    case Inspection::kConnect:
      world.program->is_inspected = true;
      if (b) {
        world.inspector->hearer_of_marks = a;
        offer_marks(world.context());
      }
      return reinterpret_cast<int64_t>(new InspectorSession(*world.inspector, a));
    case Inspection::kMakeText:
      return reinterpret_cast<int64_t>(v8_inspector::StringBuffer::create(Inspector::utf16(a, b)).release());
    case Inspection::kDispatch:
      session->v8->dispatch(Inspector::OwnedText(reinterpret_cast<v8_inspector::StringBuffer*>(b))->view());
      break;
    case Inspection::kPauseAtNextCall:
      session->v8->pause_at_next_call(Inspector::latin1("Break on start"), {});
      break;
    case Inspection::kStopDebugging:
      session->v8->stop_debugging();
      break;
    case Inspection::kDisconnect:
      delete session;
      break;
    case Inspection::kAnnounceEnd:
      world.inspector->v8->remove_context(world.context());
      break;
    default:
      std::abort();
  }
  return 0;
}

}  // namespace gyre
