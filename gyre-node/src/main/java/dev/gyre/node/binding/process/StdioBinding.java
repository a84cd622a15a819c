package dev.gyre.node.binding.process;

import dev.gyre.engine.Exports;
import dev.gyre.loop.Descriptors;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Terminal;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Standard input, and terminals. */
public final class StdioBinding implements Binding {
  private final NodeInstance node;
  private final Map<Integer, Terminal> terminals = new HashMap<>();

  public StdioBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("kindOf", args -> kindOf(args.int32(0)));
    exports.function("openInput", args -> openInput());
    exports.function("isTerminal", args -> node.stdio().isTerminal(args.int32(0)));
    exports.function("openTerminal", args -> openTerminal(args.int32(0)));
    exports.function("windowSize", args -> windowSize(args.int32(0)));
    exports.action(
        "setRawMode", args -> setRawMode(args.handle(0, StreamHandle.class), args.bool(1)));
  }

  private Descriptors.Kind kindOf(int fd) {
    return node.stdio().isProcess() ? Descriptors.kindOf(node.loop(), fd) : Descriptors.Kind.PIPE;
  }

  private StreamHandle openInput() {
    if (node.options().simulatedRandom() != null) {
      return Pipe.open(node.loop(), 0); // A helper thread would be left to chance.
    }
    if (kindOf(0) == Descriptors.Kind.TERMINAL) {
      return Terminal.open(node.loop(), 0);
    } else if (node.stdio().isProcess()) {
      return Pipe.open(node.loop(), 0);
    }
    return Pipe.over(node.loop(), node.stdio().input(), null);
  }

  private Terminal openTerminal(int fd) {
    if (!node.stdio().isProcess()) {
      throw new SystemException(ErrorCode.ENOTTY, "open");
    }
    if (fd > 2) {
      node.policy().check(Permission.FILE_READ, "/dev/tty");
    }
    return Terminal.open(node.loop(), fd);
  }

  /** Columns and rows, or null where the backend or the terminal cannot tell. */
  private @Nullable List<Integer> windowSize(int fd) {
    try {
      Terminal terminal = terminals.computeIfAbsent(fd, this::openTerminal);
      terminal.unref();
      Terminal.Size size = terminal.size();
      return List.of(size.columns(), size.rows());
    } catch (SystemException unknown) {
      return null;
    }
  }

  private static void setRawMode(StreamHandle stream, boolean raw) {
    if (!(stream instanceof Terminal terminal)) {
      throw new SystemException(ErrorCode.ENOTTY, "setRawMode");
    }
    terminal.setRawMode(raw);
  }
}
