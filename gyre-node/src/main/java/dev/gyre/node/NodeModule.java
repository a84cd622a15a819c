package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A CommonJS or ES module of a runtime or pool, loaded by the first call that needs it. Safe from
 * any thread. The export {@code "default"} of a CommonJS module is its {@code module.exports}.
 */
public final class NodeModule {
  private final Caller caller;
  private final String specifier;

  NodeModule(Caller caller, String specifier) {
    this.caller = caller;
    this.specifier = requireNonNull(specifier, "specifier");
  }

  /**
   * Calls an exported function, and waits for its promise if it returns one. The arguments are read
   * on the runtime's thread, so leave them unchanged until the future completes.
   */
  public <T> CompletableFuture<T> call(
      String function, Class<T> resultType, @Nullable Object... arguments) {
    requireNonNull(function, "function");
    requireNonNull(arguments, "arguments");
    return submit(
        resultType,
        bridge ->
            bridge.helper("callExport", specifier, function, bridge.toScript.arguments(arguments)));
  }

  /** Reads an export. */
  public <T> CompletableFuture<T> get(String export, Class<T> type) {
    requireNonNull(export, "export");
    return submit(type, bridge -> bridge.helper("readExport", specifier, export));
  }

  /**
   * Implements an interface, each of whose abstract methods calls the export of the same name. A
   * method that returns a {@code CompletableFuture} returns at once. Any other blocks, and throws
   * what the future would have failed with: as the cause of a {@code CompletionException}, if it is
   * checked and not declared.
   */
  public <T> T as(Class<T> type) {
    if (!type.isInterface()) {
      throw new IllegalArgumentException(type.getName() + " is not an interface");
    }
    return type.cast(
        ScriptProxy.create(
            type,
            caller,
            specifier,
            (bridge, method, arguments) ->
                bridge.helper("callExport", specifier, method, arguments)));
  }

  private <T> CompletableFuture<T> submit(Class<T> type, Call.Work work) {
    return new Call<T>(requireNonNull(type, "type"), work).submitTo(caller);
  }
}
