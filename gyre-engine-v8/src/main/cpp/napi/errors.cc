// Errors, the pending exception, and the status of the last call.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "calls.h"

namespace {

using ErrorMaker = decltype(&Exception::Error);

// By status. Add-ons pass these on to scripts, so they are the words that those expect.
constexpr const char* kStatusMessages[] = {
    nullptr,
    "Invalid argument",
    "An object was expected",
    "A string was expected",
    "A string or symbol was expected",
    "A function was expected",
    "A number was expected",
    "A boolean was expected",
    "An array was expected",
    "Unknown failure",
    "An exception is pending",
    "The async work item was cancelled",
    "The scope has let a value escape already",
    "That handle scope is not the innermost",
    "No callback scope is open",
    "The queue of the thread-safe function is full",
    "The thread-safe function is closing",
    "A bigint was expected",
    "A date was expected",
    "An arraybuffer was expected",
    "A detachable arraybuffer was expected",
    "The loop's thread would wait for itself",
    "External buffers are not allowed",
    "The program is ending, and runs no more JavaScript",
};
static_assert(std::size(kStatusMessages) == napi_cannot_run_js + 1);

Local<Value> new_error(napi_env env, ErrorMaker make, Local<Value> code, Local<String> message) {
  // V8 makes no errors while it unwinds, but the add-on needs something to throw.
  if (env->isolate->IsExecutionTerminating()) return Object::New(env->isolate);
  Local<Value> error = make(message, {});
  need(!error.IsEmpty(), napi_generic_failure);
  if (!code.IsEmpty()) sure(error.As<Object>()->CreateDataProperty(env->context(), key(env, "code"), code));
  return error;
}

napi_status create_error(napi_env env, ErrorMaker make, napi_value code, napi_value message, napi_value* result) {
  return plain(env, [&] {
    given(message), given(result);
    auto text = [](napi_value value) { return checked<String>(value, &Value::IsString, napi_string_expected); };
    give(result, new_error(env, make, code == nullptr ? Local<String>() : text(code), text(message)));
  });
}

// Once scripts cannot run, nobody is left to hear. That counts as success, since add-ons abort if a throw fails.
napi_status throwing(napi_env env, Body body) {
  return plain(env, [&] {
    if (!env->runtime.can_run_script()) return;
    need(env->exception.IsEmpty(), napi_pending_exception);
    body();
  });
}

napi_status throw_error(napi_env env, ErrorMaker make, const char* code, const char* message) {
  return throwing(env, [&] {
    Local<Value> code_value = code == nullptr ? Local<String>() : utf8(env, code);
    env->exception.Reset(env->isolate, new_error(env, make, code_value, utf8(env, given(message))));
  });
}

int printed_length(const char* text, size_t length) {
  return text == nullptr ? 0 : length == NAPI_AUTO_LENGTH ? std::strlen(text) : length;
}

}  // namespace

napi_status napi_get_last_error_info(napi_env env, const napi_extended_error_info** result) {
  if (env == nullptr) return napi_invalid_arg;
  if (result == nullptr) return env->last_error.error_code = napi_invalid_arg;
  env->last_error.error_message = kStatusMessages[env->last_error.error_code];
  *result = &env->last_error;
  return napi_ok;
}

napi_status napi_create_error(napi_env env, napi_value code, napi_value message, napi_value* result) {
  return create_error(env, Exception::Error, code, message, result);
}

napi_status napi_create_type_error(napi_env env, napi_value code, napi_value message, napi_value* result) {
  return create_error(env, Exception::TypeError, code, message, result);
}

napi_status napi_create_range_error(napi_env env, napi_value code, napi_value message, napi_value* result) {
  return create_error(env, Exception::RangeError, code, message, result);
}

napi_status node_api_create_syntax_error(napi_env env, napi_value code, napi_value message, napi_value* result) {
  return create_error(env, Exception::SyntaxError, code, message, result);
}

napi_status napi_throw(napi_env env, napi_value error) {
  return throwing(env, [&] { env->exception.Reset(env->isolate, local(error)); });
}

napi_status napi_throw_error(napi_env env, const char* code, const char* message) {
  return throw_error(env, Exception::Error, code, message);
}

napi_status napi_throw_type_error(napi_env env, const char* code, const char* message) {
  return throw_error(env, Exception::TypeError, code, message);
}

napi_status napi_throw_range_error(napi_env env, const char* code, const char* message) {
  return throw_error(env, Exception::RangeError, code, message);
}

napi_status node_api_throw_syntax_error(napi_env env, const char* code, const char* message) {
  return throw_error(env, Exception::SyntaxError, code, message);
}

napi_status napi_is_error(napi_env env, napi_value value, bool* result) {
  return test(env, value, &Value::IsNativeError, result);
}

napi_status napi_is_exception_pending(napi_env env, bool* result) {
  return plain(env, [&] { *given(result) = !env->exception.IsEmpty(); });
}

napi_status napi_get_and_clear_last_exception(napi_env env, napi_value* result) {
  return plain(env, [&] {
    give(result, env->exception.IsEmpty() ? Undefined(env->isolate).As<Value>() : env->exception.Get(env->isolate));
    env->exception.Reset();
  });
}

napi_status napi_fatal_exception(napi_env env, napi_value error) {
  return throwing(env, [&] { env->runtime.call_hook(env, kReportUncaught, {local(error)}); });
}

void napi_fatal_error(const char* place, size_t place_length, const char* message, size_t message_length) {
  std::fprintf(stderr, "FATAL ERROR: %.*s %.*s\n", printed_length(place, place_length), place,
               printed_length(message, message_length), message);
  std::signal(SIGABRT, SIG_DFL);
  std::abort();
}
