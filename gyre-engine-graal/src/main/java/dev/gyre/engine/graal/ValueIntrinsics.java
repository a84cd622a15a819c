package dev.gyre.engine.graal;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSArgumentsObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSAsyncGeneratorObject;
import com.oracle.truffle.js.runtime.builtins.JSBigIntObject;
import com.oracle.truffle.js.runtime.builtins.JSBooleanObject;
import com.oracle.truffle.js.runtime.builtins.JSCollectionIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSGeneratorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSModuleNamespaceObject;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSStringObject;
import com.oracle.truffle.js.runtime.builtins.JSSymbolObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakMapObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakSetObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.gyre.engine.Exports;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the engine knows of a value and JavaScript cannot ask without running the value's code. */
final class ValueIntrinsics {
  private static final Map<Class<?>, String> BRANDS =
      Map.ofEntries(
          Map.entry(JSArgumentsObject.class, "Arguments"),
          Map.entry(JSArrayBufferObject.Direct.class, "ArrayBuffer"),
          Map.entry(JSArrayBufferObject.Heap.class, "ArrayBuffer"),
          Map.entry(JSArrayBufferObject.Interop.class, "ArrayBuffer"),
          Map.entry(JSArrayBufferObject.Shared.class, "SharedArrayBuffer"),
          Map.entry(JSArrayObject.class, "Array"),
          Map.entry(JSAsyncGeneratorObject.class, "Generator"),
          Map.entry(JSBigIntObject.class, "BigInt"),
          Map.entry(JSBooleanObject.class, "Boolean"),
          Map.entry(JSDataViewObject.class, "DataView"),
          Map.entry(JSDateObject.class, "Date"),
          Map.entry(JSErrorObject.class, "Error"),
          Map.entry(JSFunctionObject.class, "Function"),
          Map.entry(JSGeneratorObject.class, "Generator"),
          Map.entry(JSMapIteratorObject.class, "MapIterator"),
          Map.entry(JSMapObject.class, "Map"),
          Map.entry(JSModuleNamespaceObject.class, "Module"),
          Map.entry(JSNumberObject.class, "Number"),
          Map.entry(JSPromiseObject.class, "Promise"),
          Map.entry(JSProxyObject.class, "Proxy"),
          Map.entry(JSRegExpObject.class, "RegExp"),
          Map.entry(JSSetIteratorObject.class, "SetIterator"),
          Map.entry(JSSetObject.class, "Set"),
          Map.entry(JSStringObject.class, "String"),
          Map.entry(JSSymbolObject.class, "Symbol"),
          Map.entry(JSTypedArrayObject.class, "TypedArray"),
          Map.entry(JSWeakMapObject.class, "WeakMap"),
          Map.entry(JSWeakSetObject.class, "WeakSet"));

  private static final ClassValue<TruffleString> BRAND_OF_CLASS =
      new ClassValue<>() {
        @Override
        protected TruffleString computeValue(Class<?> type) {
          String brand = null;
          for (Class<?> at = type; brand == null && at != null; at = at.getSuperclass()) {
            brand = BRANDS.get(at);
          }
          return TruffleString.fromJavaStringUncached(
              brand == null ? "Object" : brand, TruffleString.Encoding.UTF_16);
        }
      };

  void define(Exports exports) {
    exports.function("brandOf", args -> BRAND_OF_CLASS.get(args.value(0).getClass()));
    exports.function("functionKind", args -> functionKind(args.value(0)));
    exports.function("promiseState", args -> promiseState((JSPromiseObject) args.value(0)));
    exports.function("proxyParts", args -> proxyParts((JSProxyObject) args.value(0)));
    exports.function("preview", args -> preview((JSCollectionIteratorObject) args.value(0)));
    exports.function("namedKeys", args -> namedKeys((JSObject) args.value(0)));
  }

  private static String functionKind(Object value) {
    if (!(value instanceof JSFunctionObject function) || function.getFunctionData().isBound()) {
      return "Function";
    }
    var data = function.getFunctionData();
    if (data.isClassConstructor()) {
      return "class";
    }
    return (data.isAsync() ? "Async" : "") + (data.isGenerator() ? "Generator" : "") + "Function";
  }

  private static List<Object> promiseState(JSPromiseObject promise) {
    if (promise.getPromiseState() == JSPromise.PENDING) {
      return List.of("pending");
    }
    boolean rejected = promise.getPromiseState() == JSPromise.REJECTED;
    return List.of(rejected ? "rejected" : "fulfilled", promise.getPromiseResult());
  }

  /** The target and the handler, both null once revoked. */
  private static List<Object> proxyParts(JSProxyObject proxy) {
    Object handler = proxy.getProxyHandler();
    return List.of(Null.instance.equals(handler) ? handler : proxy.getProxyTarget(), handler);
  }

  /** What an iterator over a map or set has yet to give, without advancing it. */
  private static Map<String, Object> preview(JSCollectionIteratorObject iterator) {
    int kind = iterator.getIterationKind();
    boolean pairs = kind == JSRuntime.ITERATION_KIND_KEY_PLUS_VALUE;
    List<Object> items = new ArrayList<>();
    for (JSHashMap.Cursor cursor = iterator.getNextIndex().copy(); cursor.advance(); ) {
      Object key = cursor.getKey();
      Object value = iterator instanceof JSSetIteratorObject ? key : cursor.getValue();
      items.add(pairs ? List.of(key, value) : kind == JSRuntime.ITERATION_KIND_KEY ? key : value);
    }
    return Map.of("pairs", pairs, "items", items);
  }

  /**
   * The own keys of an array or typed array without its indices, of which there may be millions.
   */
  private static List<Object> namedKeys(JSObject array) {
    List<Object> keys = new ArrayList<>();
    List<Object> symbols = new ArrayList<>();

    for (Object key : array.getShape().getKeyList()) {
      if (key instanceof TruffleString name && !JSRuntime.isArrayIndexString(name)) {
        keys.add(key);
      } else if (key instanceof Symbol) {
        symbols.add(key);
      }
    }
    keys.addAll(symbols);
    return keys;
  }
}
