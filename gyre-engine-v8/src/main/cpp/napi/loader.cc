// Loading an add-on, and running its entry point.
#include <dlfcn.h>
#include <node_version.h>

#include <unordered_map>
#include <utility>

#include "calls.h"

namespace gyre::napi {
namespace {

// An older add-on announces itself while it is being loaded, and so only once in a process.
thread_local napi_addon_register_func announced;

struct Library {
  napi_addon_register_func initialize = nullptr;
  int32_t version = NODE_API_DEFAULT_MODULE_API_VERSION;
  std::string problem;
};

Library open_library(const char* path, bool is_global) {
  static std::mutex mutex;
  static auto& entry_points = *new std::unordered_map<void*, napi_addon_register_func>();
  std::lock_guard lock(mutex);
  Library library;

  // Add-ons find names among the global libraries. This one joins those, and libnode, which it does not list, stays
  // out. So libuv and the C++ APIs cannot be found, and RTLD_NOW says so before any code of the add-on runs.
  void* opened = dlopen("libgyre-napi.so", RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
  if (opened != nullptr) opened = dlopen(path, RTLD_NOW | (is_global ? RTLD_GLOBAL : RTLD_LOCAL));
  napi_addon_register_func just_announced = std::exchange(announced, nullptr);
  if (opened == nullptr) {
    library.problem = dlerror();
    return library;
  }
  napi_addon_register_func& entry_point = entry_points[opened];
  if (entry_point == nullptr) entry_point = just_announced;
  if (entry_point == nullptr) {
    entry_point = reinterpret_cast<napi_addon_register_func>(dlsym(opened, "napi_register_module_v1"));
  }
  library.initialize = entry_point;
  if (void* get_version = dlsym(opened, "node_api_module_get_api_version_v1")) {
    library.version = reinterpret_cast<node_api_addon_get_api_version_func>(get_version)();
  }
  if (entry_point == nullptr) {
    library.problem = "it has no Node-API entry point (Module did not self-register)";
  } else if (library.version > NODE_API_SUPPORTED_VERSION_MAX && library.version != NAPI_VERSION_EXPERIMENTAL) {
    library.problem = "it needs Node-API version " + std::to_string(library.version) + ", and the newest here is " +
                      std::to_string(NODE_API_SUPPORTED_VERSION_MAX);
  }
  return library;
}

}  // namespace

void load(const Call& call) {
  Runtime& runtime = Runtime::of(call);
  Isolate* isolate = runtime.isolate;
  Library library = open_library(*String::Utf8Value(isolate, call[0]), call[2]->IsTrue());
  if (!library.problem.empty()) {
    call.GetReturnValue().Set(String::NewFromUtf8(isolate, library.problem.c_str()).ToLocalChecked());
    return;
  }
  auto* env = new napi_env__{runtime, isolate, library.version, *String::Utf8Value(isolate, call[1])};
  runtime.envs.push_back(env);
  call_addon_and_rethrow(env, [&] {
    napi_value returned = library.initialize(env, handle(call[3]));
    if (!env->exception.IsEmpty()) return;
    Local<Value> exports = returned == nullptr ? call[3] : local(returned);
    call.GetReturnValue().Set(Array::New(isolate, &exports, 1));
  });
}

}  // namespace gyre::napi

void napi_module_register(napi_module* module) { announced = module->nm_register_func; }
