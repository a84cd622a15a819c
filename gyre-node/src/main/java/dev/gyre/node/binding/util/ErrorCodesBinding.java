package dev.gyre.node.binding.util;

import dev.gyre.engine.Exports;
import dev.gyre.loop.ErrorCode;
import dev.gyre.node.runtime.Binding;
import java.util.Arrays;
import java.util.List;

/** The loop's error codes, as the entries of {@code util.getSystemErrorMap()}. */
public final class ErrorCodesBinding implements Binding {
  @Override
  public void define(Exports exports) {
    exports.function(
        "entries",
        args ->
            Arrays.stream(ErrorCode.values())
                .map(code -> List.of(code.errno(), List.of(code.name(), code.description())))
                .toList());
  }
}
