// What V8 knows of a value and JavaScript cannot ask.
#include "world.h"

namespace gyre {
namespace {

// In the order of the names in prelude.js.
constexpr bool (Value::*kBrands[])() const = {
    &Value::IsProxy,
    &Value::IsArray,
    &Value::IsTypedArray,
    &Value::IsFunction,
    &Value::IsNativeError,
    &Value::IsDate,
    &Value::IsRegExp,
    &Value::IsMap,
    &Value::IsSet,
    &Value::IsPromise,
    &Value::IsArrayBuffer,
    &Value::IsSharedArrayBuffer,
    &Value::IsDataView,
    &Value::IsArgumentsObject,
    &Value::IsBigIntObject,
    &Value::IsBooleanObject,
    &Value::IsNumberObject,
    &Value::IsStringObject,
    &Value::IsSymbolObject,
    &Value::IsGeneratorObject,
    &Value::IsMapIterator,
    &Value::IsSetIterator,
    &Value::IsWeakMap,
    &Value::IsWeakSet,
    &Value::IsModuleNamespaceObject,
};

void brand(const Call& call) {
  Local<Value> value = call[0];
  uint32_t index = 0;
  while (index < std::size(kBrands) && !(*value->*kBrands[index])()) index++;
  call.GetReturnValue().Set(index);
}

void preview(const Call& call) {
  bool is_pairs;
  Local<Array> items;
  if (call[0].As<Object>()->PreviewEntries(&is_pairs).ToLocal(&items)) {
    call.GetReturnValue().Set(array_of(call.GetIsolate(), {items, Boolean::New(call.GetIsolate(), is_pairs)}));
  }
}

}  // namespace

void define_values(Local<Object> natives) {
  define(natives, "brand", brand);
  define(natives, "preview", preview);
  define(natives, "isAsync", [](const Call& call) { call.GetReturnValue().Set(call[0]->IsAsyncFunction()); });
  define(natives, "isGenerator", [](const Call& call) { call.GetReturnValue().Set(call[0]->IsGeneratorFunction()); });
  define(natives, "promiseState",
         [](const Call& call) { call.GetReturnValue().Set(static_cast<int>(call[0].As<Promise>()->State())); });
  define(natives, "promiseResult",
         [](const Call& call) { call.GetReturnValue().Set(call[0].As<Promise>()->Result()); });
  define(natives, "proxyParts", [](const Call& call) {
    Local<Proxy> proxy = call[0].As<Proxy>();
    call.GetReturnValue().Set(array_of(call.GetIsolate(), {proxy->GetTarget(), proxy->GetHandler()}));
  });
  define(natives, "namedKeys", [](const Call& call) {
    give(call,
         call[0].As<Object>()->GetPropertyNames(call.GetIsolate()->GetCurrentContext(), KeyCollectionMode::kOwnOnly,
                                                ALL_PROPERTIES, IndexFilter::kSkipIndices));
  });
}

}  // namespace gyre
