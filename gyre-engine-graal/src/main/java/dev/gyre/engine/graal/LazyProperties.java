package dev.gyre.engine.graal;

import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NativeFunction;

/**
 * Properties that compute their value when first read, and are plain data from then on. Every
 * program defines over a hundred before it starts, which cold JavaScript does too slowly.
 */
final class LazyProperties {
  private final GraalEngine engine;

  LazyProperties(GraalEngine engine) {
    this.engine = engine;
  }

  void define(Exports exports) {
    exports.action("defineLazy", this::defineAll);
  }

  private void defineAll(Args args) {
    Args keys = args.array(1);
    for (int i = 0; i < keys.count(); i++) {
      defineOne((JSDynamicObject) args.value(0), keys.value(i), args.function(2), args.bool(3));
    }
  }

  private void defineOne(JSDynamicObject target, Object key, JsFunction load, boolean enumerable) {
    NativeFunction get = args -> settle(target, key, load.evaluate(key).value(0), enumerable);
    NativeFunction set =
        args -> settle(((GraalArgs) args).receiver(), key, args.value(0), enumerable);
    JSObject.defineOwnProperty(
        target,
        key,
        PropertyDescriptor.createAccessor(
            NativeCall.toJs(engine, get), NativeCall.toJs(engine, set), enumerable, true),
        /* doThrow= */ true);
  }

  private static Object settle(Object holder, Object key, Object value, boolean enumerable) {
    if (holder instanceof JSDynamicObject object) {
      // The holder may have been frozen meanwhile.
      JSObject.defineOwnProperty(
          object,
          key,
          PropertyDescriptor.createData(value, enumerable, true, true),
          /* doThrow= */ false);
    }
    return value;
  }
}
