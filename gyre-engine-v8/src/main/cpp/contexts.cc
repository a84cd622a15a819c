// Further contexts, whose global object shows the properties of a sandbox in front of its own.
#include "world.h"

namespace gyre {
namespace {

constexpr int kWasmIsForbidden = 1;
constexpr Intercepted kYes = Intercepted::kYes;
constexpr Intercepted kNo = Intercepted::kNo;

// One access to a global. Unless it is intercepted, V8 goes on to the real global object.
struct Access {
  template <typename T>
  explicit Access(const PropertyCallbackInfo<T>& info)
      : isolate(info.GetIsolate()),
        sandbox(info.Data().template As<Object>()->GetInternalField(0).template As<Value>().template As<Object>()),
        context(info.HolderV2()->GetCreationContextChecked(isolate)) {}

  Maybe<PropertyAttribute> real_attributes(Local<Name> key) {
    return context->Global()->GetRealNamedPropertyAttributes(context, key);
  }
  bool is_constant(Local<Name> key) { return real_attributes(key).FromMaybe(None) & ReadOnly; }
  bool is_permanent(Local<Name> key) { return real_attributes(key).FromMaybe(None) & DontDelete; }

  Isolate* isolate;
  Local<Object> sandbox;
  Local<Context> context;
};

Intercepted get(Local<Name> key, const PropertyCallbackInfo<Value>& info) {
  Access access(info);
  Local<Value> value;
  if (!access.sandbox->GetRealNamedProperty(access.context, key).ToLocal(&value)) {
    return access.isolate->HasPendingException() ? kYes : kNo;
  }
  // A proxy claims every name, so what it leaves undefined is still looked for behind it.
  if (value->IsUndefined() && access.sandbox->IsProxy() && access.real_attributes(key).IsJust()) return kNo;
  info.GetReturnValue().Set(value == access.sandbox ? access.context->Global().As<Value>() : value);
  return kYes;
}

Intercepted set(Local<Name> key, Local<Value> value, const PropertyCallbackInfo<void>& info) {
  Access access(info);
  Maybe<PropertyAttribute> shown = access.sandbox->GetRealNamedPropertyAttributes(access.context, key);
  if (access.isolate->HasPendingException()) return kYes;
  if (access.is_constant(key) || (shown.FromMaybe(None) & ReadOnly)) return kNo;
  // Strict code that assigns to an undeclared name gets its ReferenceError. Declared functions come this way too.
  bool is_undeclared = shown.IsNothing() && access.real_attributes(key).IsNothing();
  if (is_undeclared && info.ShouldThrowOnError() && info.This() != access.context->Global() && !value->IsFunction()) {
    return kNo;
  }
  if (access.sandbox->Set(access.context, key, value).IsNothing()) return kYes;
  return access.sandbox->HasRealNamedCallbackProperty(access.context, key).FromMaybe(true) ? kYes : kNo;
}

Intercepted query(Local<Name> key, const PropertyCallbackInfo<Integer>& info) {
  Access access(info);
  PropertyAttribute attributes;
  if (!access.sandbox->HasOwnProperty(access.context, key).FromMaybe(false) ||
      !access.sandbox->GetPropertyAttributes(access.context, key).To(&attributes)) {
    return access.isolate->HasPendingException() ? kYes : kNo;
  }
  info.GetReturnValue().Set(static_cast<int32_t>(attributes));
  return kYes;
}

Intercepted remove(Local<Name> key, const PropertyCallbackInfo<Boolean>& info) {
  Access access(info);
  if (access.sandbox->Delete(access.context, key).FromMaybe(false)) return kNo;
  info.GetReturnValue().Set(false);
  return kYes;
}

Intercepted define_property(Local<Name> key, const PropertyDescriptor& given, const PropertyCallbackInfo<void>& info) {
  Access access(info);
  if (access.is_constant(key) && access.is_permanent(key)) return kNo;
  bool failed = access.sandbox->DefineProperty(access.context, key, const_cast<PropertyDescriptor&>(given)).IsNothing();
  return failed ? kYes : kNo;
}

Intercepted describe_property(Local<Name> key, const PropertyCallbackInfo<Value>& info) {
  Access access(info);
  Local<Value> descriptor;
  if (!access.sandbox->GetOwnPropertyDescriptor(access.context, key).ToLocal(&descriptor)) return kYes;
  if (descriptor->IsUndefined()) return kNo;
  info.GetReturnValue().Set(descriptor);
  return kYes;
}

template <bool kIndices>
void list(const PropertyCallbackInfo<Array>& info) {
  Access access(info);
  Local<Array> keys;
  if (!access.sandbox
           ->GetPropertyNames(access.context, KeyCollectionMode::kOwnOnly, ALL_PROPERTIES, IndexFilter::kIncludeIndices)
           .ToLocal(&keys)) {
    return;
  }
  LocalVector<Value> chosen(access.isolate);
  Local<Value> key;
  for (uint32_t i = 0; i < keys->Length() && keys->Get(access.context, i).ToLocal(&key); i++) {
    if (key->IsNumber() == kIndices) chosen.push_back(key);
  }
  info.GetReturnValue().Set(Array::New(access.isolate, chosen.data(), chosen.size()));
}

// An index is treated as the name that spells it.
template <auto named, typename... Rest>
Intercepted indexed(uint32_t index, Rest... rest) {
  Isolate* isolate = Isolate::GetCurrent();
  return named(name(isolate, std::to_string(index).c_str()), rest...);
}

Local<ObjectTemplate> mirror(Isolate* isolate, Local<Value> holder) {
  Local<ObjectTemplate> global = ObjectTemplate::New(isolate);
  global->SetHandler(NamedPropertyHandlerConfiguration(get, set, query, remove, list<false>, define_property,
                                                       describe_property, holder));
  global->SetHandler(IndexedPropertyHandlerConfiguration(
      IndexedPropertyGetterCallbackV2(indexed<get>), IndexedPropertySetterCallbackV2(indexed<set>),
      IndexedPropertyQueryCallbackV2(indexed<query>), IndexedPropertyDeleterCallbackV2(indexed<remove>), list<true>,
      IndexedPropertyDefinerCallbackV2(indexed<define_property>),
      IndexedPropertyDescriptorCallbackV2(indexed<describe_property>), holder));
  return global;
}

bool allows_wasm(Local<Context> context, Local<String>) {
  return context->GetNumberOfEmbedderDataFields() <= kWasmIsForbidden ||
         !context->GetEmbedderData(kWasmIsForbidden)->IsTrue();
}

OwnQueue* new_queue(World& world) {
  world.own_queues.remove_if([](OwnQueue& own) { return own.weak_context.IsEmpty(); });
  world.own_queues.push_back({MicrotaskQueue::New(world.isolate, MicrotasksPolicy::kExplicit), {}});
  return &world.own_queues.back();
}

// (sandbox, allowsEval, allowsWasm, prepare, ownsMicrotasks) gives the global object.
void create_context(const Call& call) {
  Isolate* isolate = call.GetIsolate();
  Local<Context> main = World::of(isolate).context();
  // An empty object stands in for the sandbox while the context is prepared.
  Local<Object> holder;
  if (!box(isolate, Object::New(isolate, Null(isolate), nullptr, nullptr, 0)).ToLocal(&holder)) return;
  OwnQueue* own = call[4]->IsTrue() ? new_queue(World::of(isolate)) : nullptr;
  Local<Context> context =
      Context::New(isolate, nullptr, call[0]->IsObject() ? mirror(isolate, holder) : Local<ObjectTemplate>(), {}, {},
                   own ? own->queue.get() : nullptr);
  if (context.IsEmpty()) return;
  if (own) {
    own->weak_context.Reset(isolate, context);
    own->weak_context.SetWeak();
  }
  context->SetSecurityToken(main->GetSecurityToken());
  context->AllowCodeGenerationFromStrings(call[1]->IsTrue() && main->IsCodeGenerationFromStringsAllowed());
  context->SetEmbedderData(kWasmIsForbidden, Boolean::New(isolate, !call[2]->IsTrue()));
  isolate->SetAllowWasmCodeGenerationCallback(allows_wasm);
  show_context(World::of(isolate), context);
  Local<Value> global = context->Global();
  if (call[3]->IsFunction() && call[3].As<Function>()->Call(main, Undefined(isolate), 1, &global).IsEmpty()) return;
  holder->SetInternalField(0, call[0]);
  call.GetReturnValue().Set(global);
}

}  // namespace

void define_contexts(Local<Object> natives) { define(natives, "createContext", create_context); }

}  // namespace gyre
