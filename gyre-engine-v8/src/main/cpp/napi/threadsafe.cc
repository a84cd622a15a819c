// Thread-safe functions. Each call, and the closing, is one message on a channel, for which the loop takes one step.
#include <thread>

#include "calls.h"

struct napi_threadsafe_function__ {
  // Only for the program's thread.
  std::unique_ptr<napi_ref__> function;
  std::unique_ptr<napi_async_context__> async_context;
  std::list<napi_threadsafe_function>::iterator place;

  // These never change.
  napi_env env;
  napi_threadsafe_function_call_js call_js;
  void* context;
  Finalizer finalizer;
  size_t capacity;
  std::thread::id home = std::this_thread::get_id();

  std::mutex mutex;
  std::condition_variable has_room;
  std::deque<void*> calls;
  size_t users;
  size_t waiters = 0;
  bool is_aborted = false;
  bool is_finished = false;
};

namespace {

using Lock = std::unique_lock<std::mutex>;

constexpr int kFirstVersionThatReportsExceptions = 10;

// After the program's end it is kept, since threads then hold it that cannot know.
void free_if_unused(napi_threadsafe_function shared, Lock& lock) {
  bool is_unused = shared->is_finished && shared->users == 0 && shared->waiters == 0;
  lock.unlock();
  if (is_unused && shared->env->runtime.stage == Stage::kRunning) delete shared;
}

void abort_calls(napi_threadsafe_function shared) {
  shared->is_aborted = true;
  shared->has_room.notify_all();
}

void call_in_context(napi_threadsafe_function shared, Body body) {
  napi_env env = shared->env;
  Local<Value> exception = call_addon(env, [&] {
    Local<Value> leave = shared->async_context->enter();
    body();
    call_quietly(env, leave);
  });
  if (exception.IsEmpty()) return;
  Hook report = env->version >= kFirstVersionThatReportsExceptions ? kReportUncaught : kWarnOfUncaught;
  call_addon_and_rethrow(env, [&] { env->runtime.call_hook(env, report, {exception}); });
}

void deliver(napi_threadsafe_function shared, void* data) {
  call_in_context(shared, [&] {
    napi_env env = shared->env;
    napi_value function = shared->function == nullptr ? nullptr : handle(shared->function->get());
    if (shared->call_js != nullptr) {
      shared->call_js(env, function, shared->context, data);
    } else {
      napi_call_function(env, handle(Undefined(env->isolate)), function, 0, nullptr, nullptr);
    }
  });
}

// Nothing adds to the calls any more.
void finish(napi_threadsafe_function shared) {
  napi_env env = shared->env;
  env->runtime.threadsafe_functions.erase(shared->place);
  env->runtime.ask(Need::kCloseChannel, shared);
  // With no environment, the add-on only frees what it sent.
  for (void* data : shared->calls) {
    if (shared->call_js != nullptr) shared->call_js(nullptr, nullptr, shared->context, data);
  }
  const Finalizer& finalizer = shared->finalizer;
  if (finalizer.callback != nullptr) {
    call_in_context(shared, [&] { finalizer.callback(env, finalizer.data, finalizer.hint); });
  }
  call_addon_and_rethrow(env, [&] { shared->async_context.reset(); });
  shared->function.reset();
  Lock lock(shared->mutex);
  shared->is_finished = true;
  free_if_unused(shared, lock);
}

napi_status set_keeps_alive(napi_env env, napi_threadsafe_function shared, Need change) {
  return plain(env, [&] { env->runtime.ask(change, given(shared)); });
}

}  // namespace

void gyre::napi::step_threadsafe_function(const Call& call) {
  auto shared = at_address<napi_threadsafe_function>(call[0]);
  Lock lock(shared->mutex);
  if (shared->is_aborted || shared->calls.empty()) {
    abort_calls(shared);
    lock.unlock();
    return finish(shared);
  }
  void* data = shared->calls.front();
  shared->calls.pop_front();
  shared->has_room.notify_one();
  lock.unlock();
  deliver(shared, data);
}

void gyre::napi::stop_threadsafe_functions(Runtime& runtime) {
  for (napi_threadsafe_function shared : runtime.threadsafe_functions) {
    Lock lock(shared->mutex);
    abort_calls(shared);
  }
}

void gyre::napi::finish_threadsafe_functions(Runtime& runtime) {
  while (!runtime.threadsafe_functions.empty()) finish(runtime.threadsafe_functions.back());
}

napi_status napi_create_threadsafe_function(napi_env env, napi_value function, napi_value resource, napi_value name,
                                            size_t capacity, size_t users, void* finalize_data,
                                            napi_finalize finalize_callback, void* context,
                                            napi_threadsafe_function_call_js call_js,
                                            napi_threadsafe_function* result) {
  return plain(env, [&] {
    need(users > 0 && result != nullptr && (function == nullptr ? call_js != nullptr : local(function)->IsFunction()));
    auto shared = std::make_unique<napi_threadsafe_function__>();
    shared->async_context = std::make_unique<napi_async_context__>(env, resource, name);
    if (function != nullptr) shared->function = std::make_unique<napi_ref__>(env, local(function), 1);
    shared->env = env;
    shared->call_js = call_js;
    shared->context = context;
    shared->finalizer = {env, finalize_callback, finalize_data, context};
    shared->capacity = capacity;
    shared->users = users;
    shared->is_aborted = env->runtime.stage != Stage::kRunning;
    auto& all = env->runtime.threadsafe_functions;
    shared->place = all.insert(all.end(), shared.get());
    env->runtime.ask(Need::kOpenChannel, *result = shared.release());
  });
}

napi_status napi_get_threadsafe_function_context(napi_threadsafe_function shared, void** result) {
  if (shared == nullptr || result == nullptr) return napi_invalid_arg;
  *result = shared->context;
  return napi_ok;
}

napi_status napi_call_threadsafe_function(napi_threadsafe_function shared, void* data,
                                          napi_threadsafe_function_call_mode mode) {
  if (shared == nullptr) return napi_invalid_arg;
  Lock lock(shared->mutex);
  while (shared->capacity > 0 && shared->calls.size() >= shared->capacity && !shared->is_aborted) {
    if (mode == napi_tsfn_nonblocking) return napi_queue_full;
    if (std::this_thread::get_id() == shared->home) {
      // A simulation plays the pool on this thread. The call then waits in the queue, in its caller's place.
      if (is_performing_work) break;
      return napi_would_deadlock;
    }
    shared->waiters++;
    shared->has_room.wait(lock);
    shared->waiters--;
  }
  if (shared->is_aborted || shared->users == 0) {
    // Being told so is this caller's release.
    napi_status status = shared->users > 0 ? napi_closing : napi_invalid_arg;
    if (shared->users > 0) shared->users--;
    free_if_unused(shared, lock);
    return status;
  }
  shared->calls.push_back(data);
  shared->env->runtime.ask(Need::kSend, shared);
  return napi_ok;
}

napi_status napi_acquire_threadsafe_function(napi_threadsafe_function shared) {
  if (shared == nullptr) return napi_invalid_arg;
  Lock lock(shared->mutex);
  if (shared->is_aborted || shared->users == 0) return napi_closing;
  shared->users++;
  return napi_ok;
}

napi_status napi_release_threadsafe_function(napi_threadsafe_function shared,
                                             napi_threadsafe_function_release_mode mode) {
  if (shared == nullptr) return napi_invalid_arg;
  Lock lock(shared->mutex);
  if (shared->users == 0) return napi_invalid_arg;
  shared->users--;
  if (!shared->is_aborted && (shared->users == 0 || mode == napi_tsfn_abort)) {
    if (mode == napi_tsfn_abort) abort_calls(shared);
    shared->env->runtime.ask(Need::kSend, shared);
  }
  free_if_unused(shared, lock);
  return napi_ok;
}

napi_status napi_ref_threadsafe_function(napi_env env, napi_threadsafe_function shared) {
  return set_keeps_alive(env, shared, Need::kRef);
}

napi_status napi_unref_threadsafe_function(napi_env env, napi_threadsafe_function shared) {
  return set_keeps_alive(env, shared, Need::kUnref);
}
