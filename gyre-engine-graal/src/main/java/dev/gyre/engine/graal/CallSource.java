package dev.gyre.engine.graal;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.JSArguments;
import dev.gyre.engine.Exports;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The source text of a call in progress, from the engine's own copy, so no file is read. */
final class CallSource {
  void define(Exports exports) {
    exports.function("firstLineOfCall", args -> firstLineOfCall(args.value(0)));
  }

  private static @Nullable String firstLineOfCall(Object callee) {
    var passedCallee = new AtomicBoolean();
    SourceSection call =
        Truffle.getRuntime()
            .<@Nullable SourceSection>iterateFrames(
                frame -> {
                  if (passedCallee.get()) {
                    return userCall(frame.getCallNode());
                  }
                  passedCallee.set(runs(frame, callee));
                  return null;
                });
    return call == null ? null : call.getCharacters().toString().lines().findFirst().orElse(null);
  }

  private static boolean runs(FrameInstance frame, Object function) {
    Object[] arguments = frame.getFrame(FrameInstance.FrameAccess.READ_ONLY).getArguments();
    return arguments.length >= JSArguments.RUNTIME_ARGUMENT_COUNT
        && function.equals(JSArguments.getFunctionObject(arguments));
  }

  private static @Nullable SourceSection userCall(@Nullable Node node) {
    SourceSection section = node == null ? null : node.getEncapsulatingSourceSection();
    if (section == null || !section.isAvailable()) {
      return null;
    }
    var source = section.getSource();
    return source.isInternal() || source.getName().startsWith("node:") ? null : section;
  }
}
