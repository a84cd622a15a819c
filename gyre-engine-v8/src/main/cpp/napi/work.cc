// Asynchronous work. Java queues it, performs it on the pool, and completes it in a callback of the loop.
#include "calls.h"
#include "entry.h"

struct napi_async_work__ {
  napi_env env;
  napi_async_execute_callback execute;
  napi_async_complete_callback complete;
  void* data;
  napi_async_context__ context;
  bool is_queued = false;
  bool is_deleted = false;
};

thread_local bool gyre::napi::is_performing_work = false;

void gyre_perform_addon_work(int64_t address) {
  auto* work = reinterpret_cast<napi_async_work>(address);
  is_performing_work = true;
  work->execute(work->env, work->data);
  is_performing_work = false;
}

// Takes the work's address, and whether it was cancelled.
void gyre::napi::complete_work(const Call& call) {
  auto work = at_address<napi_async_work>(call[0]);
  napi_env env = work->env;
  work->is_queued = false;
  if (work->is_deleted) {
    delete work;
  } else if (work->complete != nullptr) {
    call_addon_and_rethrow(env, [&] {
      Local<Value> leave = work->context.enter();
      work->complete(env, call[1]->IsTrue() ? napi_cancelled : napi_ok, work->data);
      call_quietly(env, leave);
    });
  }
}

napi_status napi_create_async_work(napi_env env, napi_value resource, napi_value name,
                                   napi_async_execute_callback execute, napi_async_complete_callback complete,
                                   void* data, napi_async_work* result) {
  return plain(env, [&] {
    need(execute != nullptr && result != nullptr);
    *result = new napi_async_work__{env, execute, complete, data, {env, resource, name}};
  });
}

napi_status napi_delete_async_work(napi_env env, napi_async_work work) {
  return plain(env, [&] {
    given(work)->is_deleted = true;
    if (!work->is_queued) delete work;
  });
}

napi_status napi_queue_async_work(napi_env env, napi_async_work work) {
  return plain(env, [&] {
    need(!given(work)->is_queued, napi_generic_failure);
    work->is_queued = true;
    env->runtime.ask(Need::kQueueWork, work);
  });
}

napi_status napi_cancel_async_work(napi_env env, napi_async_work work) {
  return plain(
      env, [&] { need(given(work)->is_queued && env->runtime.ask(Need::kCancelWork, work), napi_generic_failure); });
}
