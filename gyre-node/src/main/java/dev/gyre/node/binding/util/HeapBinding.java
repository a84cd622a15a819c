package dev.gyre.node.binding.util;

import dev.gyre.node.engine.Exports;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy;
import java.util.Map;

/** The size of the JVM's heap, which the program shares with everything else in the process. */
public final class HeapBinding implements Binding {
  private final Policy policy;

  public HeapBinding(NodeInstance node) {
    this.policy = node.policy();
  }

  @Override
  public void define(Exports exports) {
    exports.function("sizes", args -> sizes());
  }

  private Map<String, Long> sizes() {
    policy.check(Policy.Permission.SYSTEM_INFO, "heap");
    Runtime jvm = Runtime.getRuntime();
    long total = jvm.totalMemory();
    return Map.of("total", total, "used", total - jvm.freeMemory(), "limit", jvm.maxMemory());
  }
}
