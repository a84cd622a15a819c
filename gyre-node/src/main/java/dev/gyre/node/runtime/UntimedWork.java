package dev.gyre.node.runtime;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.NativeFunction;
import dev.gyre.loop.control.LoopControl;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps Gyre's loading off the timers' clock. It takes hundreds of milliseconds where Node takes a
 * few, and would let a long timer overtake an immediate.
 */
record UntimedWork(LoopControl control) {
  /** What the loader of built-ins brackets its work with. */
  Map<String, Object> forScripts() {
    Exports exports = new Exports();
    exports.action("pause", args -> control.pauseTimers());
    exports.action("resume", args -> control.resumeTimers());
    return exports.members();
  }

  /** The JVM loads what a function needs in its first call. */
  void exemptFirstCalls(Binding binding, Map<String, Object> members) {
    members.replaceAll(
        (name, member) ->
            member instanceof NativeFunction function
                ? new FirstCall(binding, name, function)
                : member);
  }

  private final class FirstCall implements NativeFunction {
    private final Binding binding;
    private final String name;
    private final NativeFunction function;
    private boolean wasCalled;

    FirstCall(Binding binding, String name, NativeFunction function) {
      this.binding = binding;
      this.name = name;
      this.function = function;
    }

    @Override
    public @Nullable Object call(Args args) {
      return wasCalled ? function.call(args) : callFirst(args);
    }

    /** A function may open a further table of functions, as that of the timers is. */
    private @Nullable Object exemptWithin(@Nullable Object result) {
      if (result instanceof Map<?, ?> table
          && table.values().stream().anyMatch(NativeFunction.class::isInstance)) {
        Map<String, Object> members = new LinkedHashMap<>();
        table.forEach((key, member) -> members.put((String) key, member));
        exemptFirstCalls(binding, members);
        return members;
      }
      return result;
    }

    private @Nullable Object callFirst(Args args) {
      wasCalled = true;
      if (binding.takesProgramsTime(name, args)) {
        return function.call(args);
      }
      control.pauseTimers();
      try {
        return exemptWithin(function.call(args));
      } finally {
        control.resumeTimers();
      }
    }
  }
}
