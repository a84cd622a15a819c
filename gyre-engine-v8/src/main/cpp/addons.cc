// The way to Node-API, which is a library of its own: see napi/loader.cc for why.
#include "napi/entry.h"
#include "world.h"

namespace gyre {

void define_addons(Local<Object> natives) {
  define(natives, "openAddons",
         [](const Call& call) { gyre_open_addons(call, upcall, World::of(call.GetIsolate()).id); });
}

}  // namespace gyre
