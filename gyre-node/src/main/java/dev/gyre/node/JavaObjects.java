package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.NodeError;
import dev.gyre.node.runtime.ProgramExit;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets scripts call Java. An object shows its methods only if it was offered as a module, or as far
 * as it belongs to an allowed class. Any other can only be kept and passed back.
 */
final class JavaObjects {
  /** A Java object on its way through the engine, which would otherwise convert it. */
  record Held(Object value) {}

  /** The overloads of one function; the receiver is null for constructors and static methods. */
  private record Function(@Nullable Object receiver, List<Executable> overloads) {}

  private final Bridge bridge;

  JavaObjects(Bridge bridge) {
    this.bridge = bridge;
  }

  void define(Exports exports) {
    exports.function("loadModule", args -> loadModule(args.string(0)));
    exports.function("loadClass", args -> loadClass(args.string(0)));
    exports.function("invoke", args -> invoke(args.handle(0, Function.class), args.array(1)));
  }

  private Object loadModule(String name) {
    Object module = requireNonNull(bridge.session.settings.modules().get(name));
    return module instanceof Map
        ? bridge.toScript.convert(module, "The module " + name)
        : wrap(module, /* isOffered= */ true);
  }

  private Object loadClass(String name) {
    Class<?> type =
        bridge.session.settings.classes().stream()
            .filter(allowed -> allowed.getName().equals(name))
            .findFirst()
            .orElseThrow();
    Map<String, Object> constants = new LinkedHashMap<>();
    for (Field field : type.getFields()) {
      int modifiers = field.getModifiers();
      if (Modifier.isStatic(modifiers) && Modifier.isFinal(modifiers) && field.trySetAccessible()) {
        constants.put(field.getName(), constant(field));
      }
    }
    Function constructor = new Function(null, JavaMembers.constructors(type));
    Map<String, Function> methods = bind(null, JavaMembers.staticMethods(type));
    return bridge.helper("toClass", constructor, methods, constants).value(0);
  }

  private Object constant(Field field) {
    try {
      return bridge.toScript.convert(field.get(null), field.getName());
    } catch (IllegalAccessException e) {
      throw new LinkageError("The field was made accessible", e);
    }
  }

  Object wrap(Object object, boolean isOffered) {
    Class<?> type = object.getClass();
    List<Executable> function = JavaMembers.functionOf(type);
    if (!function.isEmpty()) {
      return bridge.helper("toFunction", new Function(object, function), new Held(object)).value(0);
    }
    Map<String, Function> methods = new LinkedHashMap<>();
    for (Class<?> shown : isOffered ? List.of(type) : bridge.session.settings.classes()) {
      if (shown.isInstance(object)) {
        methods.putAll(bind(object, JavaMembers.instanceMethods(shown)));
      }
    }
    return bridge
        .helper(
            "toObject",
            new Held(object),
            type.getName(),
            isOffered || !methods.isEmpty() ? methods : null)
        .value(0);
  }

  private static Map<String, Function> bind(
      @Nullable Object receiver, Map<String, List<Executable>> methods) {
    Map<String, Function> functions = new LinkedHashMap<>();
    methods.forEach((name, overloads) -> functions.put(name, new Function(receiver, overloads)));
    return functions;
  }

  /**
   * As in JavaScript, extra arguments are dropped and missing ones undefined, if nothing fits
   * better.
   */
  private @Nullable Object invoke(Function function, Args args) {
    List<Executable> candidates =
        function.overloads.stream()
            .filter(it -> it.isVarArgs() || it.getParameterCount() == args.count())
            .toList();
    String complaint = "There is no public constructor";
    for (Executable candidate : candidates.isEmpty() ? function.overloads : candidates) {
      @Nullable Object[] arguments;
      try {
        arguments = argumentsFor(candidate, args);
      } catch (ClassCastException mismatch) {
        complaint = String.valueOf(mismatch.getMessage());
        continue;
      }
      return call(candidate, function.receiver, arguments);
    }
    throw new NodeError(NodeError.Type.TYPE_ERROR, "ERR_INVALID_ARG_TYPE", complaint);
  }

  private @Nullable Object[] argumentsFor(Executable executable, Args args) {
    var parameters = executable.getParameters();
    @Nullable Object[] arguments = new Object[parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      Type type = parameters[i].getParameterizedType();
      arguments[i] =
          parameters[i].isVarArgs()
              ? rest(executable, args, i, Types.component(type))
              : argument(executable, args, i, type);
    }
    return arguments;
  }

  private Object rest(Executable executable, Args args, int first, Type type) {
    Object rest = Array.newInstance(Types.raw(type), Math.max(0, args.count() - first));
    for (int i = first; i < args.count(); i++) {
      Array.set(rest, i - first, argument(executable, args, i, type));
    }
    return rest;
  }

  private @Nullable Object argument(Executable executable, Args args, int index, Type type) {
    String name = "Argument " + (index + 1) + " of " + executable.getName();
    return bridge.toJava.convert(args, index, type, name);
  }

  private @Nullable Object call(
      Executable executable, @Nullable Object receiver, @Nullable Object[] arguments) {
    try {
      if (executable instanceof Constructor<?> constructor) {
        return bridge.toScript.convert(constructor.newInstance(arguments), "The result");
      }
      Method method = (Method) executable;
      Object result = method.invoke(receiver, arguments);
      bridge.checkRunning();
      return method.getReturnType() == void.class
          ? null
          : bridge.toScript.convert(result, "The result of " + method.getName());
    } catch (ReflectiveOperationException | ClassCastException e) {
      Throwable thrown = e instanceof InvocationTargetException ? requireNonNull(e.getCause()) : e;
      if (thrown instanceof ProgramExit || thrown instanceof VirtualMachineError) {
        throw (Error) thrown;
      }
      return bridge.helper("raise", bridge.toScript.error(thrown));
    }
  }
}
