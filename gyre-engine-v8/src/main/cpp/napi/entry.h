// What the layer calls in libgyre-napi.so.
#pragma once

#include <v8.h>

#include "../border.h"

extern "C" {

// Takes the hooks that Addons.java lists, and gives the functions that V8Addons.java names.
void gyre_open_addons(const v8::FunctionCallbackInfo<v8::Value>& call, gyre::Upcall upcall, int64_t world);

// On a thread of the pool.
void gyre_perform_addon_work(int64_t work);
}
