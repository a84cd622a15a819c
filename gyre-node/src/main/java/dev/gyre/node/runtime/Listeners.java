package dev.gyre.node.runtime;

import dev.gyre.engine.JsFunction;
import dev.gyre.loop.Handle;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Ends a script's listeners with the handle that calls them. A listener refers to its handle, and
 * the handle to it, which no collector can see through.
 */
public final class Listeners {
  private final IdentityHashMap<Handle, List<JsFunction>> byOwner = new IdentityHashMap<>();

  Listeners() {}

  /** Returns the owner. */
  public <T extends Handle> T tie(T owner, JsFunction listener) {
    byOwner.computeIfAbsent(owner, key -> new ArrayList<>(2)).add(listener);
    return owner;
  }

  /** For whoever closes the handle. */
  public void release(Handle owner) {
    List<JsFunction> listeners = byOwner.remove(owner);
    if (listeners != null) {
      listeners.forEach(JsFunction::release);
    }
  }
}
