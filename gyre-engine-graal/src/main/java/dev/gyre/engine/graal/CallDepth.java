package dev.gyre.engine.graal;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.NodeFactory;
import com.oracle.truffle.js.nodes.access.JSReadFrameSlotNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.function.FunctionBodyNode;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.objects.ScriptOrModule;
import java.util.Set;

/**
 * Makes functions count their depth, so that recursion ends long before the thread's stack does.
 * GraalJS would wait for the JVM's overflow, and a Java class that overflows while it is being
 * initialised stays broken for the whole process.
 */
final class CallDepth extends NodeFactory {
  /** Node reaches about 11,000 with the smallest frames. */
  private static final int DEEPEST = 12_500;

  /** Built-in modules may go this much further, so that none is left half loaded. */
  private static final int BUILT_IN_RESERVE = 500;

  @Override
  public FunctionBodyNode createFunctionBody(JavaScriptNode body) {
    return new CountedBody(body);
  }

  // Resuming a generator passes no function's body.

  @Override
  public JavaScriptNode createGeneratorBody(
      JSContext context,
      JavaScriptNode body,
      JSWriteFrameSlotNode writeYield,
      JSReadFrameSlotNode readResult,
      SourceSection section,
      TruffleString name,
      ScriptOrModule script) {
    return super.createGeneratorBody(
        context, new CountedBody(body), writeYield, readResult, section, name, script);
  }

  @Override
  public JavaScriptNode createAsyncGeneratorBody(
      JSContext context,
      JavaScriptNode body,
      JSWriteFrameSlotNode writeYield,
      JSReadFrameSlotNode readResult,
      JSWriteFrameSlotNode writeContext,
      JSReadFrameSlotNode readContext,
      SourceSection section,
      TruffleString name,
      ScriptOrModule script) {
    return super.createAsyncGeneratorBody(
        context,
        new CountedBody(body),
        writeYield,
        readResult,
        writeContext,
        readContext,
        section,
        name,
        script);
  }

  private static final class CountedBody extends FunctionBodyNode {
    CountedBody(JavaScriptNode body) {
      super(body);
    }

    @Override
    public Object execute(VirtualFrame frame) {
      if (CompilerDirectives.inCompiledCode() && !CompilerDirectives.inCompilationRoot()) {
        return getBody().execute(frame); // Inlined, so it has no frame of its own.
      }
      GraalEngine engine = (GraalEngine) JSRealm.getMain(this).getEmbedderData();
      int depth = engine.callDepth;
      if (depth >= DEEPEST) {
        requireReserve(depth);
      }
      engine.callDepth = depth + 1;
      try {
        return getBody().execute(frame);
      } finally {
        engine.callDepth = depth;
      }
    }

    @TruffleBoundary
    private void requireReserve(int depth) {
      SourceSection section = getRootNode().getSourceSection();
      boolean isBuiltIn = section != null && section.getSource().getName().startsWith("node:");
      if (!isBuiltIn || depth >= DEEPEST + BUILT_IN_RESERVE) {
        throw Errors.createRangeErrorStackOverflow();
      }
    }

    @Override
    protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
      return new CountedBody(cloneUninitialized(getBody(), tags));
    }
  }
}
