// The layout of V8's inspector classes, whose header the package leaves out. Only the order of the virtual functions
// and their types matter. After an upgrade, compare them with the vtables in the library's symbols.
#pragma once

#include <v8.h>

#include <memory>

static_assert(V8_MAJOR_VERSION == 13 && V8_MINOR_VERSION == 6, "Check these declarations against the new V8");

// Stands for a virtual function that Gyre never calls.
#define GYRE_PASS_OVER(slot) virtual void unused_##slot() = 0

namespace v8_inspector {

struct StringView {
  bool is_latin1 = true;
  size_t length = 0;
  const void* characters = nullptr;
};

struct StringBuffer {
  static std::unique_ptr<StringBuffer> create(StringView);

  virtual ~StringBuffer() = default;
  virtual StringView view() const = 0;
};

using OwnedText = std::unique_ptr<StringBuffer>;

struct ContextDescription {
  v8::Local<v8::Context> context;
  int group;
  StringView name, origin, extra_json;
  bool console_has_memory;
};

struct Outlet {
  virtual ~Outlet() = default;
  virtual void respond(int call, OwnedText) = 0;
  virtual void notify(OwnedText) = 0;
  virtual void flush() = 0;
};

struct Dispatcher {
  virtual ~Dispatcher() = default;
  GYRE_PASS_OVER(2);
  virtual void dispatch(StringView message) = 0;
  GYRE_PASS_OVER(4);
  GYRE_PASS_OVER(5);
  virtual void pause_at_next_call(StringView reason, StringView details) = 0;
  GYRE_PASS_OVER(7);
  GYRE_PASS_OVER(8);
  GYRE_PASS_OVER(9);
  GYRE_PASS_OVER(10);
  GYRE_PASS_OVER(11);
  GYRE_PASS_OVER(12);
  GYRE_PASS_OVER(13);
  GYRE_PASS_OVER(14);
  GYRE_PASS_OVER(15);
  GYRE_PASS_OVER(16);
  GYRE_PASS_OVER(17);
  virtual void stop_debugging() = 0;
};

// V8 calls these. Where it expects nothing of Gyre, the arguments are left out, which the calling convention allows.
struct V8InspectorClient {
  virtual ~V8InspectorClient() = default;
  virtual void paused(int group) = 0;
  virtual void paused_before_script(int group) { paused(group); }
  virtual void resumed() = 0;
  virtual void told_to_run(int group) = 0;
  virtual void metrics_muted() {}
  virtual void metrics_unmuted() {}
  virtual void gesture_began() {}
  virtual void gesture_ended() {}
  virtual std::unique_ptr<char> deep_serialization() { return nullptr; }
  virtual OwnedText subtype() { return nullptr; }
  virtual OwnedText subtype_description() { return nullptr; }
  virtual bool may_show_heap_object() { return true; }
  virtual v8::Local<v8::Context> default_context(int group) = 0;
  virtual void listing_of_contexts_began() {}
  virtual void listing_of_contexts_ended() {}
  virtual void add_console_functions() {}
  virtual void console_message() {}
  virtual v8::MaybeLocal<v8::Value> console_memory() { return {}; }
  virtual void console_time() {}
  virtual void console_time_end() {}
  virtual void console_time_stamp() {}
  virtual void console_time_stamp_with_arguments() {}
  virtual void console_clear() {}
  virtual double epoch_millis() = 0;
  virtual void start_repeating_timer() {}
  virtual void cancel_timer() {}
  virtual bool may_run_scripts() { return true; }
  virtual void async_stack_depth_changed() {}
  virtual OwnedText url_of(const StringView& script_name) = 0;
  virtual int64_t unique_id() { return 0; }  // V8 then draws one.
  virtual void breakpoint_condition_threw() {}
};

struct V8Inspector {
  static constexpr int kTrusted = 1;
  static constexpr int kIsRunning = 1;
  static std::unique_ptr<V8Inspector> create(v8::Isolate*, V8InspectorClient*);

  virtual ~V8Inspector() = default;
  virtual void add_context(const ContextDescription&) = 0;
  virtual void remove_context(v8::Local<v8::Context>) = 0;
  virtual void reset_group(int group) = 0;
  GYRE_PASS_OVER(5);
  GYRE_PASS_OVER(6);
  GYRE_PASS_OVER(7);
  GYRE_PASS_OVER(8);
  GYRE_PASS_OVER(9);
  GYRE_PASS_OVER(10);
  GYRE_PASS_OVER(11);
  GYRE_PASS_OVER(12);
  GYRE_PASS_OVER(13);
  GYRE_PASS_OVER(14);
  GYRE_PASS_OVER(15);
  GYRE_PASS_OVER(16);
  GYRE_PASS_OVER(17);
  GYRE_PASS_OVER(18);
  GYRE_PASS_OVER(19);
  GYRE_PASS_OVER(20);
  virtual std::unique_ptr<Dispatcher> connect(int group, Outlet*, StringView saved_state, int trust, int state) = 0;
};

}  // namespace v8_inspector

#undef GYRE_PASS_OVER
