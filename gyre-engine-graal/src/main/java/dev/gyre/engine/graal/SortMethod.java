package dev.gyre.engine.graal;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.builtins.sort.SortComparator;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferView;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code sort} and {@code toSorted}, by {@link MergeSorts} when there is a comparator. All else is
 * left to GraalJS's method, which each function carries in the slot for a lexical {@code this}.
 */
@SuppressWarnings("ReferenceEquality") // There is only one undefined.
final class SortMethod extends JavaScriptRootNode {
  /** Below this length Java's sort asks what Node's does, and GraalJS reads the array faster. */
  private static final int SHORTEST_MISSORTED = 32;

  /** The code of the four methods, for all realms of one context. */
  static final class Code {
    private final JSFunctionData[] methods = new JSFunctionData[4];

    Code(JSContext context) {
      for (int i = 0; i < methods.length; i++) {
        boolean copies = i % 2 == 1;
        CallTarget body = new SortMethod(context, /* typed= */ i >= 2, copies).getCallTarget();
        TruffleString name = Strings.constant(copies ? "toSorted" : "sort");
        methods[i] = JSFunctionData.createCallOnly(context, body, 1, name);
      }
    }

    void installIn(JSRealm realm) {
      for (int i = 0; i < methods.length; i++) {
        JSDynamicObject owner = i < 2 ? realm.getArrayPrototype() : realm.getTypedArrayPrototype();
        TruffleString name = methods[i].getName();
        Object original = JSObject.get(owner, name);
        JSObject.set(
            owner,
            name,
            JSFunction.createLexicalThis(
                realm, methods[i], JSFrameUtil.NULL_MATERIALIZED_FRAME, original));
      }
    }
  }

  private final JSContext context;
  private final boolean typed;
  private final boolean copies;
  @Child private @Nullable JSFunctionCallNode callOriginal;

  private SortMethod(JSContext context, boolean typed, boolean copies) {
    super(context.getLanguage(), null, null);
    this.context = context;
    this.typed = typed;
    this.copies = copies;
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object[] call = frame.getArguments();
    JSFunctionObject original =
        (JSFunctionObject)
            JSFunction.getLexicalThis((JSFunctionObject) JSArguments.getFunctionObject(call));
    Object receiver = JSArguments.getThisObject(call);
    Object comparator =
        JSArguments.getUserArgumentCount(call) > 0
            ? JSArguments.getUserArgument(call, 0)
            : Undefined.instance;
    if (comparator == Undefined.instance || isLeftToOriginal(receiver, comparator)) {
      if (callOriginal == null) {
        CompilerDirectives.transferToInterpreterAndInvalidate();
        callOriginal = insert(JSFunctionCallNode.createCall());
      }
      return callOriginal.executeCall(JSArguments.createOneArg(receiver, original, comparator));
    }
    return typed
        ? sortTypedArray((JSTypedArrayObject) receiver, comparator, original)
        : sortArrayLike((JSObject) receiver, comparator, JSFunction.getRealm(original));
  }

  /** This includes every call that is an error. */
  @TruffleBoundary
  private boolean isLeftToOriginal(Object receiver, Object comparator) {
    if (!JSRuntime.isCallable(comparator)) {
      return true;
    } else if (typed) {
      return !(receiver instanceof JSTypedArrayObject array)
          || JSArrayBufferView.isOutOfBounds(array, context);
    }
    return receiver instanceof JSArrayObject array
        ? JSArray.arrayGetLength(array) < SHORTEST_MISSORTED
        : !(receiver instanceof JSObject);
  }

  @TruffleBoundary
  private Object sortTypedArray(
      JSTypedArrayObject array, Object comparator, JSFunctionObject original) {
    Object[] items = new Object[array.getLength()];
    for (int i = 0; i < items.length; i++) {
      items[i] = JSObject.get(array, i);
    }
    // The original knows how to make an array of the same kind.
    JSObject result = copies ? (JSObject) JSFunction.call(original, array, new Object[0]) : array;
    MergeSorts.sortAsTypedArray(items, new SortComparator(comparator));
    for (int i = 0; i < items.length; i++) {
      JSObject.set(result, i, items[i]);
    }
    return result;
  }

  /** The comparator sees neither undefined nor holes, which go to the end in that order. */
  @TruffleBoundary
  private Object sortArrayLike(JSObject source, Object comparator, JSRealm realm) {
    long length = JSRuntime.toLength(JSObject.get(source, JSArray.LENGTH));
    if (copies && !JSRuntime.isValidArrayLength(length)) {
      throw Errors.createRangeErrorInvalidArrayLength(this);
    }
    List<Object> defined = new ArrayList<>();
    long present = 0;
    for (long i = 0; i < length; i++) {
      if (copies || JSObject.hasProperty(source, i)) {
        present++;
        Object item = JSObject.get(source, i);
        if (item != Undefined.instance) {
          defined.add(item);
        }
      }
      TruffleSafepoint.poll(this);
    }
    Object[] items = defined.toArray();
    MergeSorts.sortAsArray(items, new SortComparator(comparator));
    JSObject result = copies ? JSArray.createEmptyZeroLength(context, realm) : source;
    for (long i = 0; i < length; i++) {
      if (i < present) {
        Object item = i < items.length ? items[(int) i] : Undefined.instance;
        JSObject.set(result, i, item, /* isStrict= */ true, this);
      } else {
        JSObject.delete(result, i, /* isStrict= */ true);
      }
      TruffleSafepoint.poll(this);
    }
    return result;
  }
}
