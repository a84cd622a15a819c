// What the add-ons of one program share, and what each has to itself.
#pragma once

// Everything in the headers is defined here, and with one type of environment.
#define NAPI_EXPERIMENTAL
#define NODE_API_EXPERIMENTAL_NO_WARNING
#define NODE_API_EXPERIMENTAL_BASIC_ENV_OPT_OUT

#include <node_api.h>
#include <v8.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_set>
#include <vector>

#include "../border.h"

namespace gyre::napi {

using namespace v8;
using Call = FunctionCallbackInfo<Value>;

// In the order of Addons.java.
enum Hook { kBufferPrototype, kBeginTask, kEnterTask, kEndTask, kReportUncaught, kWarnOfUncaught, kHookCount };

// In the order of V8Addons.java.
enum class Need { kQueueWork, kCancelWork, kOpenChannel, kSend, kRef, kUnref, kCloseChannel, kFinalize };

enum class Stage { kRunning, kEnding, kGone };

struct Finalizer {
  napi_env env = nullptr;
  napi_finalize callback = nullptr;
  void* data = nullptr;
  void* hint = nullptr;
};

struct CleanupHook {
  napi_cleanup_hook callback;
  void* argument;
};

struct Scope {
  virtual ~Scope() = default;
};

// Neither this nor an environment is ever freed: add-ons keep them in statics, and use them after the program.
struct Runtime {
  Isolate* isolate;
  Upcall upcall;
  int64_t world;
  std::atomic<Stage> stage = Stage::kRunning;

  Global<Context> context;
  Global<Value> hooks[kHookCount];
  Global<Private> wrap_key;
  Global<Private> tag_key;
  Global<Private> borrowed_key;
  Global<Value> detach_key;
  std::vector<napi_env> envs;
  std::vector<std::unique_ptr<Scope>> scopes;
  std::list<napi_ref> references;
  std::list<napi_ref> collected;
  std::list<napi_threadsafe_function> threadsafe_functions;
  int open_callback_scopes = 0;
  int64_t external_bytes = 0;

  // Other threads touch the rest.
  std::mutex mutex;
  std::unordered_set<Finalizer*> lent_memory;
  std::list<Finalizer> due_finalizers;
  bool asked_to_finalize = false;
  std::vector<CleanupHook> cleanup_hooks;
  int unfinished_hooks = 0;
  std::condition_variable hook_finished;

  static Runtime& of(const Call& call) { return *static_cast<Runtime*>(call.Data().As<External>()->Value()); }
  bool can_run_script() { return stage == Stage::kRunning && !isolate->IsExecutionTerminating(); }

  // Returns whether Java said yes.
  bool ask(Need need, const void* subject);
  // Gives undefined if scripts cannot run. What the hook throws is left pending in `env`.
  Local<Value> call_hook(napi_env env, Hook hook, std::initializer_list<Local<Value>> arguments);
};

}  // namespace gyre::napi

// The functions of Node-API, and the types that it leaves opaque, belong to the global namespace.
using namespace gyre::napi;

struct napi_env__ {
  Runtime& runtime;
  Isolate* isolate;
  int32_t version;
  std::string file_url;
  Global<Value> exception = {};
  napi_extended_error_info last_error = {};
  Finalizer instance_data = {};

  Local<Context> context() { return runtime.context.Get(isolate); }
};

// Every hold on a value is one of these, so that the program's end can let go of them all.
struct napi_ref__ {
  napi_ref__(napi_env env, Local<Value> value, uint32_t count, Finalizer finalizer = {});
  virtual ~napi_ref__();

  Local<Value> get() { return value.Get(runtime.isolate); }
  void weaken();
  void move_to(std::list<napi_ref>* list);

  Runtime& runtime;
  Global<Value> value;
  uint32_t count;
  Finalizer finalizer;
  // Otherwise whoever made it deletes it.
  bool ends_with_value = false;
  bool is_wrap = false;

 private:
  std::list<napi_ref>* home_;
  std::list<napi_ref>::iterator place_;
};

// What asynchronous hooks and AsyncLocalStorage know of a piece of work.
struct napi_async_context__ {
  napi_async_context__(napi_env env, napi_value resource, napi_value name);
  ~napi_async_context__();

  // Gives the function that leaves again.
  Local<Value> enter();

  napi_env env;
  std::unique_ptr<napi_ref__> resource;
  std::unique_ptr<napi_ref__> task;
};

namespace gyre::napi {

// runtime.cc
void call_quietly(napi_env env, Local<Value> function);

// references.cc
napi_ref watch(napi_env env, Local<Value> value, Finalizer finalizer, napi_ref* result);

// finalizers.cc
// With the runtime's mutex held.
void ask_to_finalize(Runtime& runtime);
void run_due_finalizers(const Call& call);
void run_all_finalizers(Runtime& runtime, bool memory_is_in_use);

// wraps.cc
bool is_external(Local<Value> value);

// buffers.cc
Local<ArrayBuffer> new_buffer(napi_env env, size_t length);
bool is_borrowed(Runtime& runtime, Local<Object> buffer);
Local<ArrayBuffer> borrow_buffer(size_t length, Finalizer finalizer);

// functions.cc
Local<Function> new_function(napi_env env, napi_callback callback, void* data);
Local<FunctionTemplate> new_template(napi_env env, napi_callback callback, void* data, Local<Signature> receiver = {});

// work.cc
extern thread_local bool is_performing_work;
void complete_work(const Call& call);

// threadsafe.cc
void step_threadsafe_function(const Call& call);
void stop_threadsafe_functions(Runtime& runtime);
void finish_threadsafe_functions(Runtime& runtime);

// loader.cc
void load(const Call& call);

// ending.cc
void advance_ending(const Call& call);

}  // namespace gyre::napi
