// Classes, and properties given by descriptors.
#include "calls.h"

namespace {

Local<Name> name_of(napi_env env, const napi_property_descriptor& property) {
  if (property.utf8name != nullptr) return key(env, property.utf8name);
  need(property.name != nullptr, napi_name_expected);
  return checked<Name>(property.name, &Value::IsName, napi_name_expected);
}

bool is_accessor(const napi_property_descriptor& property) {
  return property.getter != nullptr || property.setter != nullptr;
}

PropertyAttribute attributes_of(const napi_property_descriptor& property) {
  bool is_read_only = !is_accessor(property) && !(property.attributes & napi_writable);
  return PropertyAttribute((is_read_only ? ReadOnly : None) |
                           (property.attributes & napi_enumerable ? None : DontEnum) |
                           (property.attributes & napi_configurable ? None : DontDelete));
}

void define_on_object(napi_env env, Local<Object> object, const napi_property_descriptor& property) {
  Local<Name> name = name_of(env, property);
  auto function = [&](napi_callback callback) -> Local<Value> {
    return callback == nullptr ? Local<Function>() : new_function(env, callback, property.data);
  };
  auto define = [&](PropertyDescriptor&& descriptor) {
    descriptor.set_enumerable(property.attributes & napi_enumerable);
    descriptor.set_configurable(property.attributes & napi_configurable);
    need(sure(object->DefineProperty(env->context(), name, descriptor)));
  };
  if (is_accessor(property)) {
    define(PropertyDescriptor(function(property.getter), function(property.setter)));
  } else {
    Local<Value> value = property.method != nullptr ? function(property.method) : local(property.value);
    define(PropertyDescriptor(value, (property.attributes & napi_writable) != 0));
  }
}

// Through the template, so that V8 refuses to call a method on an object of another class.
void define_on_prototype(napi_env env, Local<FunctionTemplate> type, const napi_property_descriptor& property) {
  Local<Name> name = name_of(env, property);
  auto accessor = [&](napi_callback callback) {
    return callback == nullptr ? Local<FunctionTemplate>() : new_template(env, callback, property.data);
  };
  if (is_accessor(property)) {
    type->PrototypeTemplate()->SetAccessorProperty(name, accessor(property.getter), accessor(property.setter),
                                                   attributes_of(property));
  } else {
    Local<Signature> receiver = Signature::New(env->isolate, type);
    type->PrototypeTemplate()->Set(name, new_template(env, property.method, property.data, receiver),
                                   attributes_of(property));
  }
}

bool fits_template(const napi_property_descriptor& property) {
  return !(property.attributes & napi_static) && (is_accessor(property) || property.method != nullptr);
}

}  // namespace

napi_status napi_define_properties(napi_env env, napi_value object, size_t count,
                                   const napi_property_descriptor* properties) {
  return scripted(env, [&] {
    Local<Object> target = to_object(env, object);
    for (size_t i = 0; i < count; i++) define_on_object(env, target, given(properties)[i]);
  });
}

napi_status napi_define_class(napi_env env, const char* name, size_t length, napi_callback constructor, void* data,
                              size_t count, const napi_property_descriptor* properties, napi_value* result) {
  return scripted(env, [&] {
    given(result);
    Local<FunctionTemplate> type = new_template(env, given(constructor), data);
    type->SetClassName(utf8(env, given(name), length));
    for (size_t i = 0; i < count; i++) {
      if (fits_template(given(properties)[i])) define_on_prototype(env, type, properties[i]);
    }
    Local<Object> function = sure(type->GetFunction(env->context()));
    Local<Object> prototype = sure(function->Get(env->context(), key(env, "prototype"))).As<Object>();
    for (size_t i = 0; i < count; i++) {
      if (fits_template(properties[i])) continue;
      define_on_object(env, properties[i].attributes & napi_static ? function : prototype, properties[i]);
    }
    give(result, function);
  });
}
