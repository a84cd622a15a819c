// An add-on's functions, and its calls of a script's.
#include <climits>

#include "calls.h"

struct napi_callback_info__ {
  const Call& call;
  void* data;
};

namespace {

// It lasts as long as the function that holds it.
struct NativeCallback final : napi_ref__ {
  NativeCallback(napi_env env, napi_callback callback, void* data)
      : napi_ref__(env, External::New(env->isolate, this), 0), env(env), callback(callback), data(data) {
    ends_with_value = true;
  }

  napi_env env;
  napi_callback callback;
  void* data;
};

void call_native(const Call& call) {
  auto& native = *static_cast<NativeCallback*>(call.Data().As<External>()->Value());
  napi_callback_info__ info{call, native.data};
  call_addon_and_rethrow(native.env, [&] {
    napi_value result = native.callback(native.env, &info);
    // Beside an exception, the result may be anything.
    if (result != nullptr && native.env->exception.IsEmpty()) call.GetReturnValue().Set(local(result));
  });
}

Local<Value>* arguments_of(size_t count, const napi_value* arguments) {
  need(count <= INT_MAX && (count == 0 || arguments != nullptr));
  return reinterpret_cast<Local<Value>*>(const_cast<napi_value*>(arguments));
}

}  // namespace

Local<Function> gyre::napi::new_function(napi_env env, napi_callback callback, void* data) {
  return sure(Function::New(env->context(), call_native, (new NativeCallback(env, callback, data))->get()));
}

Local<FunctionTemplate> gyre::napi::new_template(napi_env env, napi_callback callback, void* data,
                                                 Local<Signature> receiver) {
  return FunctionTemplate::New(env->isolate, call_native, (new NativeCallback(env, callback, data))->get(), receiver);
}

napi_status napi_create_function(napi_env env, const char* name, size_t length, napi_callback callback, void* data,
                                 napi_value* result) {
  return scripted(env, [&] {
    Local<Function> function = new_function(env, given(callback), data);
    if (name != nullptr) function->SetName(utf8(env, name, length));
    give(result, function);
  });
}

napi_status napi_get_cb_info(napi_env env, napi_callback_info info, size_t* count, napi_value* arguments,
                             napi_value* receiver, void** data) {
  return plain(env, [&] {
    const Call& call = given(info)->call;
    // Past the last argument, V8 gives undefined.
    for (size_t i = 0; arguments != nullptr && i < *given(count); i++) arguments[i] = handle(call[i]);
    offer(count, call.Length());
    offer(receiver, handle(call.This()));
    offer(data, info->data);
  });
}

napi_status napi_get_new_target(napi_env env, napi_callback_info info, napi_value* result) {
  return plain(
      env, [&] { *given(result) = given(info)->call.IsConstructCall() ? handle(info->call.NewTarget()) : nullptr; });
}

napi_status napi_call_function(napi_env env, napi_value receiver, napi_value function, size_t count,
                               const napi_value* arguments, napi_value* result) {
  return scripted(env, [&] {
    Local<Function> callee = checked<Function>(function, &Value::IsFunction);
    offer(result, handle(sure(callee->Call(env->context(), local(receiver), count, arguments_of(count, arguments)))));
  });
}

napi_status napi_new_instance(napi_env env, napi_value constructor, size_t count, const napi_value* arguments,
                              napi_value* result) {
  return scripted(env, [&] {
    given(result);
    Local<Function> type = checked<Function>(constructor, &Value::IsFunction);
    give(result, sure(type->NewInstance(env->context(), count, arguments_of(count, arguments))));
  });
}

napi_status napi_run_script(napi_env env, napi_value source, napi_value* result) {
  return scripted(env, [&] {
    given(result);
    Local<String> text = checked<String>(source, &Value::IsString, napi_string_expected);
    give(result, sure(sure(Script::Compile(env->context(), text))->Run(env->context())));
  });
}
