// The add-on that AddonsTest compiles. Its log lasts as long as the process, so one program can read another's.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <node_api.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define FUNCTION(name)                                                \
  static napi_value name##_body(napi_env env, napi_value* arguments); \
  static napi_value name(napi_env env, napi_callback_info info) {     \
    napi_value arguments[3];                                          \
    size_t count = 3;                                                 \
    napi_get_cb_info(env, info, &count, arguments, NULL, NULL);       \
    return name##_body(env, arguments);                               \
  }                                                                   \
  static napi_value name##_body(napi_env env, napi_value* arguments)

static char log_text[256];
static pthread_mutex_t log_lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic int held;

static void note(void* word) {
  pthread_mutex_lock(&log_lock);
  strncat(log_text, word, sizeof log_text - strlen(log_text) - 1);
  pthread_mutex_unlock(&log_lock);
}

static void release(void* word) {
  note(word);
  held--;
}

static void finalize(napi_env env, void* data, void* word) { release(word); }

static napi_value text(napi_env env, const char* content) {
  napi_value value;
  napi_create_string_utf8(env, content, NAPI_AUTO_LENGTH, &value);
  return value;
}

static intptr_t integer(napi_env env, napi_value value) {
  int64_t number = 0;
  if (napi_get_value_int64(env, value, &number) != napi_ok) napi_throw_type_error(env, "E_SAMPLE", "not a number");
  return number;
}

// As strict as the wrappers that add-ons are written with: a failure must have an exception, to be thrown on.
static void call_with(napi_env env, napi_value function, intptr_t number) {
  napi_value argument, error;
  napi_valuetype type;
  napi_create_int64(env, number, &argument);
  if (napi_call_function(env, argument, function, 1, &argument, NULL) == napi_ok) return;
  napi_get_and_clear_last_exception(env, &error);
  napi_typeof(env, error, &type);
  if (type != napi_object || napi_throw(env, error) != napi_ok) abort();
}

FUNCTION(take_log) {
  napi_value taken = text(env, log_text);
  log_text[0] = 0;
  return taken;
}

FUNCTION(twice) {
  napi_value result;
  napi_create_int64(env, 2 * integer(env, arguments[0]), &result);
  return result;
}

FUNCTION(origins) {
  void* addresses[] = {napi_create_object, dlsym(RTLD_DEFAULT, "napi_create_object"),
                       dlsym(dlopen(NULL, RTLD_LAZY), "napi_create_object"), dlsym(RTLD_DEFAULT, "uv_run"),
                       dlsym(RTLD_DEFAULT, "node_module_register")};
  napi_value files;
  napi_create_array(env, &files);
  for (size_t i = 0; i < sizeof addresses / sizeof *addresses; i++) {
    Dl_info found;
    napi_set_element(env, files, i, text(env, dladdr(addresses[i], &found) ? basename(found.dli_fname) : "none"));
  }
  return files;
}

FUNCTION(ask_for_loop) {
  struct uv_loop_s* loop;
  napi_get_uv_event_loop(env, &loop);
  return NULL;
}

// Leaves a hook and three finalizers, and gives a buffer on the add-on's own memory.
FUNCTION(hold) {
  static char bytes[] = "borrowed";
  napi_value buffer;
  held += 4;
  napi_add_env_cleanup_hook(env, release, "hook ");
  napi_set_instance_data(env, NULL, finalize, "instance ");
  napi_wrap(env, arguments[0], NULL, finalize, "wrap ", NULL);
  napi_create_external_buffer(env, strlen(bytes), bytes, finalize, "buffer ", &buffer);
  return buffer;
}

FUNCTION(count_held) {
  napi_value result;
  napi_create_int32(env, held, &result);
  return result;
}

typedef struct {
  napi_async_work work;
  napi_ref callback;
  intptr_t number;
} Squaring;

static void perform_square(napi_env env, void* data) {
  Squaring* job = data;
  job->number *= job->number;
}

static void complete_square(napi_env env, napi_status status, void* data) {
  Squaring job = *(Squaring*)data;
  napi_value callback;
  free(data);
  napi_get_reference_value(env, job.callback, &callback);
  call_with(env, callback, status == napi_cancelled ? -1 : job.number);
  napi_delete_reference(env, job.callback);
  napi_delete_async_work(env, job.work);
}

// square(number, callback, cancels)
FUNCTION(square) {
  Squaring* job = malloc(sizeof *job);
  bool cancels = false;
  job->number = integer(env, arguments[0]);
  napi_get_value_bool(env, arguments[2], &cancels);
  napi_create_reference(env, arguments[1], 1, &job->callback);
  napi_create_async_work(env, NULL, text(env, "square"), perform_square, complete_square, job, &job->work);
  napi_queue_async_work(env, job->work);
  if (cancels) napi_cancel_async_work(env, job->work);
  return NULL;
}

typedef struct {
  napi_threadsafe_function function;
  pthread_t thread;
  intptr_t limit;
  bool was_turned_away;
} Counter;

static void* run_counter(void* data) {
  Counter* counter = data;
  for (intptr_t i = 1; i <= counter->limit && !counter->was_turned_away; i++) {
    napi_status status = napi_call_threadsafe_function(counter->function, (void*)i, napi_tsfn_blocking);
    counter->was_turned_away = status == napi_closing;
  }
  if (!counter->was_turned_away) napi_release_threadsafe_function(counter->function, napi_tsfn_release);
  return NULL;
}

static void pass_count(napi_env env, napi_value callback, void* context, void* number) {
  if (env != NULL) call_with(env, callback, (intptr_t)number);
}

static void end_counter(napi_env env, void* data, void* context) {
  Counter* counter = data;
  pthread_join(counter->thread, NULL);
  note(counter->was_turned_away ? "closing " : "counted ");
  free(counter);
}

// count(limit, callback) counts on a thread of its own, through a queue with room for two.
FUNCTION(count) {
  Counter* counter = calloc(1, sizeof *counter);
  napi_value external;
  counter->limit = integer(env, arguments[0]);
  napi_create_threadsafe_function(env, arguments[1], NULL, text(env, "count"), 2, 1, counter, end_counter, NULL,
                                  pass_count, &counter->function);
  napi_create_external(env, counter->function, NULL, NULL, &external);
  pthread_create(&counter->thread, NULL, run_counter, counter);
  return external;
}

static napi_threadsafe_function function_in(napi_env env, napi_value external) {
  void* function;
  napi_get_value_external(env, external, &function);
  return function;
}

FUNCTION(abort_count) {
  napi_acquire_threadsafe_function(function_in(env, arguments[0]));
  napi_release_threadsafe_function(function_in(env, arguments[0]), napi_tsfn_abort);
  return NULL;
}

FUNCTION(unref_count) {
  napi_unref_threadsafe_function(env, function_in(env, arguments[0]));
  return NULL;
}

#ifdef IMPORTED
void IMPORTED(void);
__attribute__((constructor)) static void call_imported(void) { IMPORTED(); }
#endif

#ifndef NO_ENTRY_POINT
NAPI_MODULE_INIT() {
  napi_property_descriptor functions[] = {
      {"takeLog", NULL, take_log}, {"twice", NULL, twice},       {"origins", NULL, origins},
      {"hold", NULL, hold},        {"square", NULL, square},     {"askForLoop", NULL, ask_for_loop},
      {"count", NULL, count},      {"abort", NULL, abort_count}, {"unref", NULL, unref_count},
      {"held", NULL, count_held},
  };
  napi_define_properties(env, exports, sizeof functions / sizeof *functions, functions);
  return exports;
}
#endif
